format: invigil/suite@1
name: requirements
kind: echo
requirements:
  - { prose: "*.md", exclude: README.md }
  - { prose: spec.rfc, as: text }
  - { id: empty, text: It keeps null., level: should, section: Nothing }
  - files: rules.json
    each: /rules/{r}
    where: { r.word: { present: true } }
    id: ${r.id}
    text: ${r.says}
    level: ${r.word}
    section: ${r.part}
notTested:
  - { requirement: MUST NOT log, reason: No case sees logs. }
cases:
  - { id: number, covers: [MUST give a number back], input: 1, expect: { value: 1 } }
  - { id: rounded, covers: [SHOULD round it], input: 1.5, expect: { value: 2 } }
  - { id: list, covers: [r1], input: [], expect: { value: [] } }
