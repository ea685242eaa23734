format: invigil/suite@1
name: yaml-test-suite
kind: load
import:
  - files: "**/in.yaml"
    siblings:
      title: ${file.dir}/===
      error: ${file.dir}/error
      json: { path: "${file.dir}/in.json", as: json-stream }
    id: ${file.dir}
    description: ${title.text}
    input: ${file.text}
    expect:
      - { where: { error.text: { present: true } }, error: true }
      - { where: { json.data: { present: true } }, value: "${json.data}" }
      - schema: true
