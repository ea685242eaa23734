# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites:
  - { suite: commonmark, root: ../../node_modules/commonmark-spec }
subjects:
  commonmark:
    command: node commonmark.js
  markdown-it:
    command: node markdown-it.js
  marked:
    command: node marked.js
    gaps: marked.gaps.yaml
out: ../../out/commonmark
html: ../../out/commonmark/index.html
