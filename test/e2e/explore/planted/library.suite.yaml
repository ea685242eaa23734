# The kind of suite that people write: a few plain cases and a refusal for each operation.
format: invigil/suite@1
name: library
cases:
  - { id: truncate/short, kind: truncate, input: { text: Hello, width: 10 }, expect: { value: Hello } }
  - { id: truncate/long, kind: truncate, input: { text: The quick brown fox, width: 8 }, expect: { value: "The qui…" } }
  - { id: truncate/no-room, kind: truncate, input: { text: Hello, width: 0 }, expect: { error: Invalid } }
  - { id: csv/rows, kind: csv, input: "name,age\nAda,36\n", expect: { value: [[name, age], [Ada, "36"]] } }
  - {
      id: csv/quoted,
      kind: csv,
      input: '"Hopper, Grace","5"" disk"',
      expect: { value: [["Hopper, Grace", '5" disk']] },
    }
  - { id: csv/unclosed, kind: csv, input: 'a,"b', expect: { error: Invalid } }
  - { id: versions/minor, kind: versions, input: ["1.2.3", "1.10.0"], expect: { value: -1 } }
  - { id: versions/release, kind: versions, input: ["2.0.0", "2.0.0-beta"], expect: { value: 1 } }
  - { id: versions/tags, kind: versions, input: ["1.0.0-rc.1", "1.0.0-rc.2"], expect: { value: -1 } }
  - { id: versions/short, kind: versions, input: ["1.2", "1.2.0"], expect: { error: Invalid } }
  - { id: intervals/overlap, kind: intervals, input: [[1, 3], [2, 6], [8, 9]], expect: { value: [[1, 6], [8, 9]] } }
  - { id: intervals/unsorted, kind: intervals, input: [[5, 7], [1, 2]], expect: { value: [[1, 2], [5, 7]] } }
  - { id: intervals/backwards, kind: intervals, input: [[4, 1]], expect: { error: Invalid } }
  - { id: share/even, kind: share, input: { cents: 900, people: 3 }, expect: { value: { each: 300, left: 0 } } }
  - { id: share/uneven, kind: share, input: { cents: 1000, people: 3 }, expect: { value: { each: 333, left: 1 } } }
  - { id: share/nobody, kind: share, input: { cents: 100, people: 0 }, expect: { error: Invalid } }
  - {
      id: words/repeated,
      kind: words,
      input: "The cat saw the dog.",
      expect: { value: { the: 2, cat: 1, saw: 1, dog: 1 } },
    }
  - {
      id: words/accents,
      kind: words,
      input: "Un café, deux cafés",
      expect: { value: { un: 1, café: 1, deux: 1, cafés: 1 } },
    }
  - {
      id: merge/replace,
      kind: merge,
      input: { target: { a: 1, b: 2 }, patch: { b: 3, c: [4] } },
      expect: { value: { a: 1, b: 3, c: [4] } },
    }
  - {
      id: merge/remove,
      kind: merge,
      input: { target: { a: 1, b: 2 }, patch: { a: null } },
      expect: { value: { b: 2 } },
    }
  - {
      id: merge/nested,
      kind: merge,
      input: { target: { user: { name: Ada } }, patch: { user: { age: 36 } } },
      expect: { value: { user: { name: Ada, age: 36 } } },
    }
  - id: cache/hit-and-miss
    kind: cache
    input: { capacity: 2 }
    expect: { value: null }
    turns:
      - input: { set: a, value: 1 }
        expect: { value: 1 }
      - input: { get: a }
        expect: { value: { hit: true, value: 1 } }
      - input: { get: b }
        expect: { value: { hit: false } }
  - id: cache/evicts-the-least-used
    kind: cache
    input: { capacity: 2 }
    expect: { value: null }
    turns:
      - input: { set: a, value: 1 }
        expect: { value: 1 }
      - input: { set: b, value: 2 }
        expect: { value: 2 }
      - input: { get: a }
        expect: { value: { hit: true, value: 1 } }
      - input: { set: c, value: 3 }
        expect: { value: 2 }
      - input: { get: b }
        expect: { value: { hit: false } }
