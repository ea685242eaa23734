format: invigil/suite@1
name: open-location-code
import:
  - files: test_data/encoding.csv
    comment: "#"
    columns: [lat, lng, latInteger, lngInteger, length, code]
    each: /{row}
    id: encode/${row.lat},${row.lng},${row.length}
    kind: encode
    input: ["${row.lat | json}", "${row.lng | json}", "${row.length | json}"]
    expect: { value: "${row.code}" }
  - files: test_data/decoding.csv
    comment: "#"
    columns: [code, length, latLo, lngLo, latHi, lngHi]
    each: /{row}
    id: decode/${row.code}
    kind: decode
    input: ${row.code}
    expect:
      value: ["${row.latLo | json}", "${row.lngLo | json}", "${row.latHi | json}", "${row.lngHi | json}"]
    compare: { tolerance: 5e-11 }
