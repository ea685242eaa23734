format: invigil/suite@1
name: durations
kind: seconds
import:
  - files: durations.xml
    read: ./read-xml.js
    each: /{test}
    id: ${test.group}/${test.name}
    input: ${test.text}
    expect:
      - { where: { test.invalid: "true" }, error: true }
      - value: ${test.seconds | json}
