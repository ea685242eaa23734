# Hex is compared without case, and Extended JSON as parsed, with its member order. decodeErrors and parseErrors are left out.
# `numbers: double` reads relaxed numbers as JSON.parse does. Without it, bson fails 4 cases by rounding 64-bit integers.
format: invigil/suite@1
name: bson-corpus
import:
  - files: source/bson-corpus/tests/*.json
    each: /valid?/{t}
    kind: to-bson
    expect: { value: "${t.canonical_bson}" }
    compare: { normalize: [lower-case] }
    cases:
      - { id: "${file.stem}/${t.description}/bson to bson", input: { bson: "${t.canonical_bson}" } }
      - id: ${file.stem}/${t.description}/degenerate bson to bson
        where: { t.degenerate_bson: { present: true } }
        input: { bson: "${t.degenerate_bson}" }
      - id: ${file.stem}/${t.description}/json to bson
        where: { t.lossy: { not: true } }
        input: { json: "${t.canonical_extjson}" }
      - id: ${file.stem}/${t.description}/degenerate json to bson
        where: { t.degenerate_extjson: { present: true }, t.lossy: { not: true } }
        input: { json: "${t.degenerate_extjson}" }
  - files: source/bson-corpus/tests/*.json
    each: /valid?/{t}
    kind: to-canonical
    expect: { value: "${t.canonical_extjson}" }
    compare: { normalize: [json], memberOrder: true }
    cases:
      - { id: "${file.stem}/${t.description}/bson to json", input: { bson: "${t.canonical_bson}" } }
      - { id: "${file.stem}/${t.description}/json to json", input: { json: "${t.canonical_extjson}" } }
      - id: ${file.stem}/${t.description}/degenerate json to json
        where: { t.degenerate_extjson: { present: true } }
        input: { json: "${t.degenerate_extjson}" }
  - files: source/bson-corpus/tests/*.json
    each: /valid?/{t}
    where: { t.relaxed_extjson: { present: true } }
    kind: to-relaxed
    expect: { value: "${t.relaxed_extjson}" }
    compare: { normalize: [json], memberOrder: true, numbers: double }
    cases:
      - { id: "${file.stem}/${t.description}/bson to relaxed", input: { bson: "${t.canonical_bson}" } }
      - { id: "${file.stem}/${t.description}/relaxed to relaxed", input: { json: "${t.relaxed_extjson}" } }
