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
pins:
  - {
      id: entity-and-numeric-character-references/8e3c96,
      case: "7a423dbd231ac468",
      failure: "value sha256:e441da051b4cea76",
    }
  - {
      id: entity-and-numeric-character-references/e74596,
      case: a4b782449ecdf067,
      failure: "value sha256:80de73902a3569d7",
    }
  - {
      id: entity-and-numeric-character-references/73732c,
      case: "1198f271bf781baa",
      failure: 'value "<p>&MadeUpEntity;</p>"',
    }
  - {
      id: entity-and-numeric-character-references/509953,
      case: "5bb25a34172fa04d",
      failure: "value sha256:b67aa84c9d6f6eae",
    }
  - {
      id: entity-and-numeric-character-references/817545,
      case: d47825c3fb5e0143,
      failure: "value sha256:b67aa84c9d6f6eae",
    }
  - { id: links/edee7d, case: "07634a9399e63136", failure: "value \"<p><a href=\\\"foo%20bä\\\">link</a></p>\"" }
