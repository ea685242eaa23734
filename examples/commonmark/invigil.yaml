# yaml-language-server: $schema=../../schemas/config.schema.json
format: invigil/config@1
suites: [commonmark.suite.js]
subjects:
  commonmark:
    command: node commonmark.js
  markdown-it:
    command: node markdown-it.js
    gaps: markdown-it.gaps.yaml
  marked:
    command: node marked.js
    gaps: marked.gaps.yaml
out: ../../out/commonmark
html: ../../out/commonmark/index.html
