format: invigil/suite@1
name: purl
import:
  - files: tests/**/*-test.json
    each: /tests/{t}
    id: ${file.stem}/${t.test_type}/${t.description}
    idSuffix: input
    kind: ${t.test_type}
    level: { where: { t.test_group: recommended }, name: should }
    input: ${t.input}
    expect:
      - { where: { t.expected_failure: true }, error: true }
      - value: ${t.expected_output}
