format: invigil/suite@1
name: imported-turns
kind: count
import:
  - files: talks.txt
    read: ./read.js
    each: /{talk}
    id: talk/${index.talk}
    level: { where: { talk.steps.0: optional }, name: may }
    tags: { each: "/steps/{step}", where: { step: { matches: o* } }, name: "${step}" }
    compare: { unordered: ["/**"], ordered: [/words] }
    turns:
      each: /steps/{step}
      input: ${step}
      expect: { matches: "${talk | pattern}" }
      tolerate: { error: true }
