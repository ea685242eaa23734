# yaml-language-server: $schema=../../../schemas/gaps.schema.json
format: invigil/gaps@1
gaps:
  - id: max-items
    reason: Its list methods take no limit on the number of items, so it fetches every page.
    cases: [pagination/maxitems-caps-results-across-pages]
