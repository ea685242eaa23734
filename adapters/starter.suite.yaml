format: invigil/suite@1
name: starter
kind: slugify
cases:
  - { id: slug/words, input: Hello World, expect: { value: hello-world } }
  - { id: slug/accents, input: Crème Brûlée, expect: { value: crème-brûlée } }

  # A refusal is an answer too. A crash, or a bug in the adapter, never passes for one.
  - { id: slug/empty, input: "", expect: { error: EmptyInput } }

  # A conversation: the adapter keeps state from the opening input through the turns.
  - id: count/adds-up
    kind: count
    input: { start: 1 }
    turns:
      - { input: { add: 2 }, expect: { value: 3 } }
      - { input: { add: -5 }, expect: { value: -2 } }

  # No 64-bit float holds these numbers.
  - id: count/stays-exact
    kind: count
    input: { start: 9007199254740993 }
    turns:
      - { input: { add: 2 }, expect: { value: 9007199254740995 } }
