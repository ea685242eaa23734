# yaml-language-server: $schema=../../schemas/gaps.schema.json
format: invigil/gaps@1
gaps:
  - id: entities-in-text
    reason: "It passes named references on as written, where the spec resolves them or, if they are unknown, escapes them."
    cases:
      - entity-and-numeric-character-references/8e3c96
      - entity-and-numeric-character-references/e74596
      - entity-and-numeric-character-references/73732c
  - id: entities-in-urls
    reason: "It leaves a reference in a link's destination, where the spec resolves and percent-encodes it."
    cases:
      - entity-and-numeric-character-references/509953
      - entity-and-numeric-character-references/817545
      - links/edee7d
