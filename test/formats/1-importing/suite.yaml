format: invigil/suite@1
name: importing
kind: k
cases:
  - { id: source, source: { path: stream.txt, as: json-stream }, expect: { any: true } }
import:
  - files: rows.csv
    as: csv
    separator: ;
    comment: "#"
    columns: [single, double]
    each: /{row}
    cases:
      - { id: "up/${row.single}", input: "${row.single | json}", expect: { value: "${row.double | json}" } }
      - { id: down, idSuffix: input, where: { row.single: "1" }, input: "${row.double}", expect: { any: true } }
  - files: pairs.txt
    regex: ^(?<name>.+)=(?<value>.+)$
    siblings: { stream: { path: stream.txt, as: json-stream } }
    each: /{pair}
    id: pair/${pair.name}
    input: ${pair.value}
    expect: { value: "${stream.data}" }
  - { files: pairs.txt, read: ./words.js, each: "/words?/{w}", id: "word/${w}", input: "${w}", expect: { any: true } }
