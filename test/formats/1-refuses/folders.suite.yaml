format: invigil/suite@1
name: folders
kind: move
cases:
  - id: keeps-the-mode
    input: { args: [old, new], files: { old: { folder: true } }, modes: { old: "700" } }
    expect:
      value: { status: 0, stdout: "", stderr: "", files: { old: null, new: { folder: true } }, modes: { new: "700" } }
  - { id: needs-names, expect: { includes: { status: 1 } } }
