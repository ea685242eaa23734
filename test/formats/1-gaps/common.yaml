format: invigil/gaps@1
gaps:
  - { id: race, reason: Fails now and then., flaky: true, cases: [racy, short] }
  - { id: haiku, reason: Wrong on Haiku only., platform: [haiku], cases: [fine] }
pins:
  - { id: fine, suite: gaps, platform: haiku, case: "0000000000000000", failure: value null }
