format: invigil/suite@1
name: dates
kind: echo
compare: { javascriptDates: true }
cases:
  - { id: date, input: { invigil.date: "2020-01-31T00:00:00.000Z" }, expect: { value: { invigil.date: "2020-01-31" } } }
  - { id: midnight, input: { invigil.date: "2020-01-31T00:00:00" }, expect: { value: { invigil.date: "2020-01-31" } } }
  - id: as-data
    input: { invigil.date: "2020-01-31T00:00:00.000Z" }
    expect: { value: { invigil.date: "2020-01-31" } }
    compare: { javascriptDates: false }
