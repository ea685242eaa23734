format: invigil/suite@1
name: isolation
kind: store
isolate: serial
cases:
  - id: a-commit-survives
    folder: true
    timeout: 60.0
    input: { put: 1, commit: true }
    turns:
      - { restart: true }
      - { input: {}, expect: { value: 1 } }
  - id: a-put-survives
    folder: true
    input: { put: 1 }
    turns:
      - { restart: true }
      - { input: {}, expect: { value: 1 } }
  - id: anything-after-a-restart
    input: {}
    turns:
      - { restart: true }
      - { input: {}, expect: { any: true } }
  - id: names-its-file
    folder: true
    input: { where: true }
    expect: { value: "{{folder}}/data.json" }
import:
  - files: data.json
    each: /{row}
    id: ${row.id}
    folder: true
    timeout: ${row.seconds}
    input: { put: "${row.value}" }
    expect: { value: "${row.value}" }
