# Inputs only. The traces hold the engine's own sentences, so run.ts records them into a copy of this file.
format: invigil/suite@1
name: flowspec2-conversations
kind: flow
cases:
  - id: bike-straight-through
    source: { path: flows/bike-repair.json }
    turns:
      - input: { payload: {} }
      - input: { payload: { part: Tyre } }
      - input: { payload: { wheel: Front } }
      - input: { payload: { note: A nail went through it. } }
      - input: { payload: { agreed: true } }
      - input: { payload: {} }
  - id: bike-all-at-once
    source: { path: flows/bike-repair.json }
    turns:
      - input: { payload: { part: derailleur, note: "Кассета стучит 🚲" } }
      - input: { payload: { agreed: ναι } }
  - id: bike-invalid-answers
    source: { path: flows/bike-repair.json }
    turns:
      - input: { payload: { part: Campainha } }
      - input: { payload: { part: null } }
      - input: { payload: { part: [Tyre] } }
      - input: { payload: { part: ブレーキ } }
      - input: { payload: { note: "" } }
      - input: { payload: { note: "Tab\there, a \"quote\", \\ and \u2028." } }
      - input: { payload: { agreed: talvez } }
  - id: bike-correct-the-note
    source: { path: flows/bike-repair.json }
    turns:
      - input: { payload: { part: "1", note: Squeaks } }
      - input: { payload: { correction: note } }
      - input: { payload: { note: Não trava à chuva } }
      - input: { payload: { agreed: "👍" } }
  - id: bike-correction-clears-dependants
    source: { path: flows/bike-repair.json }
    turns:
      - input: { payload: { part: pneu, wheel: Front, note: Flat } }
      - input: { payload: { correction: part } }
      - input: { payload: { part: Dérailleur } }
      - input: { payload: { correction: wheel } }
      - input: { payload: { correction: saddle } }
      - input: { payload: { agreed: false } }
      - input: { payload: { agreed: true } }
  - id: allotment-floats-and-big-integers
    source: { path: flows/allotment.json }
    turns:
      - input: { payload: { gardener: 李小龙, mail: li@example.org } }
      - input: { payload: { area: 40 } }
      - input: { payload: { seeds: 123456789012345678901234567890 } }
      - input: { payload: { shed: "yes" } }
  - id: allotment-smallest-plot
    source: { path: flows/allotment.json }
    turns:
      - input: { payload: { gardener: Åsa Öberg, mail: asa@example.org, area: 0.00001, seeds: 0 } }
  - id: allotment-largest-plot
    source: { path: flows/allotment.json }
    turns:
      - input: { payload: { gardener: Zoë, mail: zoe@example.org, area: 10000000000000000, seeds: 9007199254740993 } }
  - id: allotment-attempts-run-out
    source: { path: flows/allotment.json }
    turns:
      - input: { payload: { gardener: X } }
      - input: { payload: { gardener: Xênia } }
      - input: { payload: { mail: nobody } }
      - input: { payload: { mail: "still@nobody" } }
      - input: { payload: { area: -0.0 } }
      - input: { payload: { area: wide } }
      - input: { payload: { seeds: 1.5 } }
      - input: { payload: { seeds: -1 } }
  - id: allotment-handed-off
    source: { path: flows/allotment.json }
    turns:
      - input: { payload: { gardener: Ines, mail: ines@example.org, area: "7.25", seeds: "12" } }
      - input: { payload: { shed: perhaps } }
      - input: { payload: { shed: 2 } }
  - id: tree-on-a-square
    source: { path: flows/street-tree.json }
    turns:
      - input: { payload: {} }
      - input: { payload: { address: 3 São Bento Square } }
      - input: { payload: { confirmation: true } }
      - input: { payload: { species: Ipê } }
      - input: { payload: { identification_method: anonymous } }
  - id: tree-address-corrected
    source: { path: flows/street-tree.json }
    turns:
      - input: { payload: { address: Lindenstraße 4 } }
      - input: { payload: { confirmation: false } }
      - input: { payload: { address: Lindenstraße 14 } }
      - input: { payload: { confirmation: true } }
      - input: { payload: { identification_method: brazilian_tax_id } }
      - input: { payload: { brazilian_tax_id: "123" } }
  - id: ferry-paid-twice
    source: { path: flows/ferry-pass.json }
    turns:
      - input: { payload: { pier: Paquetá } }
      - input: { payload: { payment: { receipt: R0042 } } }
      - input: { payload: { payment: { receipt: R0042 } } }
      - input: { payload: { payment: { receipt: R0043 } } }
  - id: ferry-invalid-token
    source: { path: flows/ferry-pass.json }
    turns:
      - input: { payload: { pier: Niterói } }
      - input: { payload: { payment: { receipt: "№ 42" } } }
  - id: ferry-resent-then-given-up
    source: { path: flows/ferry-pass.json }
    turns:
      - input: { payload: { pier: Niterói } }
      - input: { payload: { _external_event: resend } }
      - input: { payload: { _external_event: abort } }
  - id: form-submitted
    source: { path: flows/lost-property.json }
    turns:
      - input: { payload: {} }
      - input: { payload: { _source: whatsapp_flow, thing: guarda-chuva } }
      - input: { payload: { line: 29 } }
      - input: { payload: { line: 28 } }
  - id: form-cancelled
    source: { path: flows/lost-property.json }
    turns:
      - input: { payload: {} }
      - input: { payload: { _auto_flow_event: cancel } }
      - input: { payload: { item: Keys, line: 12 } }
