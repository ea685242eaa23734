import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { CACHE } from "../../../scripts/python-env.ts";
import { CLI, exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { checksMarked } from "./findings.ts";

// Cargo locks the folder while it builds. In one that other tests build in, `cargo run` would seem slow to start.
const env = { CARGO_TARGET_DIR: join(CACHE, "cargo-starter"), LC_ALL: "C" };

// `edit` has slugify call a library that prints what looks like an answer, and that has a bug, a gap,
// and a result that JSON would change. `client` adds the kind "fetch", which calls the case's server: it gives the
// body of a 200, and refuses any other status with that status as data. With the input "odd", JSON cannot hold the data.
// It also adds "keep", which adds its input to a file in the case's folder, and gives that file's text.
const STARTERS = {
  typescript: {
    file: "adapter.ts",
    library: { "library.ts": `export const shout = (): void => console.log('{"id":1,"value":0}');` },
    edit: (text) =>
      `import { shout } from "../library";\nimport { Skip } from "invigil/adapter";\n${text}`.replace(
        '  if (text.trim() === "")',
        'shout(); if (text === "bug") throw new TypeError("a bug"); if (text === "gap") throw new Skip("later"); if (text === "odd") return new Date(text) as never;\n$&',
      ),
    client: (text) =>
      text.replace(
        "slugify, count }",
        `slugify, count, async keep(text, { folder }) {
          const { appendFileSync, readFileSync } = await import("node:fs");
          appendFileSync(folder + "/kept", text);
          return readFileSync(folder + "/kept", "utf8");
        }, async fetch(path, { url }) {
          if (path === "odd") throw new Refusal("Odd", "", [NaN]);
          const reply = await fetch(url + path);
          if (reply.status !== 200) throw new Refusal("HttpError", "", { status: reply.status });
          return reply.text();
        } }`,
      ),
  },
  javascript: {
    file: "adapter.mjs",
    library: { "library.mjs": `export const shout = () => console.log('{"id":1,"value":0}');` },
    edit: (text) => STARTERS.typescript.edit(text).replace("../library", "$&.mjs").replace(" as never", ""),
    client: (text) => STARTERS.typescript.client(text),
  },
  python: {
    file: "adapter.py",
    library: { "library.py": `import os\ndef shout(): os.write(1, b'{"id":1,"value":0}\\n'); print('{"id":1}')` },
    edit: (text) =>
      text.replace(
        "    if not text.strip():",
        '    from invigil import Skip\n    import library; library.shout()\n    assert text != "bug", "a bug"\n    if text == "gap": raise Skip("later")\n    if text == "odd": return {None: 1}\n$&',
      ),
    client: (text) =>
      text.replace(
        /^(serve.*)}/m,
        `def fetch(path, context):
    import http.client
    if path == "odd": raise Refusal("Odd", "", [float("nan")])
    connection = http.client.HTTPConnection(context.url.removeprefix("http://"))
    connection.request("GET", path)
    reply = connection.getresponse()
    if reply.status != 200: raise Refusal("HttpError", "", {"status": reply.status})
    return reply.read()
def keep(text, context):
    with open(context.folder + "/kept", "a") as file: file.write(text)
    with open(context.folder + "/kept") as file: return file.read()
$1, "fetch": fetch, "keep": keep}`,
      ),
  },
  go: {
    file: "adapter.go",
    library: {
      "go.mod": "module example.test/library\n\ngo 1.21\n",
      "library.go": 'package library\nimport "fmt"\nfunc Shout() { fmt.Println(`{"id":1,"value":0}`) }\n',
    },
    edit: (text) =>
      text
        .replace('import "strings"', '$&\nimport "example.test/library"')
        .replace(
          "slug :=",
          'library.Shout()\nif text == "bug" { panic("a bug") }\nif text == "gap" { return nil, skip("later") }\nif text == "odd" { return "é"[:1], nil }\n$&',
        ),
    client: (text) =>
      text.replace('import "strings"', '$&\nimport ("io"; "net/http"; "os")').replace(
        'on("count"',
        `on("keep", func(data []byte, req request) (any, error) {
          kept, _ := os.ReadFile(req.Folder + "/kept")
          kept = append(kept, data...)
          return kept, os.WriteFile(req.Folder + "/kept", kept, 0o600)
        })
        on("fetch", func(path string, req request) (any, error) {
          if path == "odd" { return nil, refusal{Name: "Odd", Data: "é"[:1]} }
          reply, err := http.Get(req.URL + path)
          if err != nil { return nil, err }
          if reply.StatusCode != 200 { return nil, refusal{"HttpError", "é"[:1], map[string]int{"status": reply.StatusCode}} }
          return io.ReadAll(reply.Body)
        })
        $&`,
      ),
  },
  rust: {
    file: "adapter.rs",
    library: {},
    edit: (text) =>
      text.replace(
        "text =>",
        `"bug" => { println!("{}", r#"{"id":1,"value":0}"#); panic!("a bug") }
        "odd" => Answer::value([Some(f64::NAN)]),
        "gap" => Ok(Answer::Skip("later".into())),
        $&`,
      ),
    client: (text) =>
      text.replace(
        'adapter.on("count"',
        String.raw`adapter.on("keep", |req, _| {
          let file = req.folder.as_ref().unwrap().join("kept");
          let kept = [std::fs::read(&file).unwrap_or_default(), req.bytes()?].concat();
          std::fs::write(file, &kept)?;
          Answer::bytes(&kept)
        });
        adapter.on("fetch", |req, _| {
          use std::io::Write;
          let path: String = req.input()?;
          if path == "odd" { return Answer::refusal("Odd", "", [f64::NAN]); }
          let mut socket = std::net::TcpStream::connect(&req.url.as_ref().unwrap()["http://".len()..])?;
          socket.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes())?;
          let reply = std::io::read_to_string(socket)?;
          match reply[9..12].parse::<u16>()? {
            200 => Answer::value(reply.split_once("\r\n\r\n").unwrap().1),
            status => Answer::refusal("HttpError", "", serde_json::json!({ "status": status })),
          }
        });
        $&`,
      ),
  },
  java: {
    file: "Adapter.java",
    library: {},
    edit: (text) =>
      text.replace(
        "if (text.isBlank())",
        'System.out.println("{\\"id\\":1}"); if (text.equals("bug")) throw new IllegalStateException("a bug"); if (text.equals("odd")) return java.util.List.of(new Object() {}); if (text.equals("gap")) throw new Skip("later");\n$&',
      ),
    client: (text) =>
      text.replace(
        'on("count"',
        `on("keep", byte[].class, (bytes, request) -> {
          var file = java.nio.file.Path.of(request.folder(), "kept");
          try (var out = new java.io.FileOutputStream(file.toFile(), true)) { out.write(bytes); }
          return java.nio.file.Files.readAllBytes(file);
        });
        on("fetch", String.class, (path, request) -> {
          if (path.equals("odd")) throw new Refusal("Odd", "", new double[] {Double.NaN});
          var reply = (java.net.HttpURLConnection) java.net.URI.create(request.url() + path).toURL().openConnection();
          int status = reply.getResponseCode();
          if (status != 200) throw new Refusal("HttpError", "", java.util.Map.of("status", status));
          return reply.getInputStream().readAllBytes();
        });
        $&`,
      ),
  },
};

const COMPILED = ["go", "rust", "java"];

const SCRIPTED = `
  - id: scripted
    kind: fetch
    input: /first
    http:
      replies: [{ body: one }, { status: 404 }]
      requests: [{ path: /first }, { path: /one }]
    expect: { matches: { $save: body } }
    turns:
      - { input: "/{{body}}", expect: { error: { name: HttpError, data: { status: 404 } } } }
  - id: restart/keeps-the-folder
    kind: keep
    folder: true
    input: a
    turns: [{ restart: true }, { input: b, expect: { value: ab } }]
  - id: restart/opens-a-new-conversation
    kind: count
    input: { start: 100 }
    turns:
      - { restart: true }
      - { input: { start: 1 }, expect: { value: 1 } }
      - { input: { add: 2 }, expect: { value: 3 } }
`;

for (const [language, { file, library, edit, client }] of Object.entries(STARTERS)) {
  describeWith(language.endsWith("script") ? [] : [language], `the ${language} starter`, () => {
    const project = workspace();
    const start = (args, options = {}) => {
      const [program, ...words] = parse(project.read("invigil.yaml")).subjects[language].command.split(" ");
      const command = program === "invigil" ? [process.execPath, CLI] : [program];
      return exec(command[0], [...command.slice(1), ...words, ...args], { cwd: project.folder, env, ...options });
    };
    const answersIn = ({ stdout }) =>
      stdout
        .trim()
        .split("\n")
        .slice(1)
        .map((line) => JSON.parse(line));
    const linesOf = (requests) => requests.map((each, at) => `${JSON.stringify({ id: at + 1, ...each })}\n`).join("");
    let first: Awaited<ReturnType<typeof exec>>;

    beforeAll(async () => {
      const { stdout } = await project.invigil(["init", "--lang", language]);
      first = await exec("sh", ["-c", stdout.trim().split("\n").at(-1)], { cwd: project.folder, env });
    });

    test("is green at once, by the command that init ends with", () => {
      expect(first.stdout).toContain("5 pass");
      expect(first.stderr).not.toMatch(/warning/i);
      expect(first.status).toBe(0);
    });

    if (COMPILED.includes(language))
      test("leaves its author an adapter of at most 15 lines", () => {
        expect(project.read(`conformance/${file}`).trimEnd().split("\n").length).toBeLessThanOrEqual(15);
      });

    test("passes every check of doctor", async () => {
      const { status, output } = await project.invigil(["doctor"], { env });
      expect(checksMarked("ok", output), output).toHaveLength(12);
      expect(status).toBe(0);
    });

    test("reads a case's requests from a file", async () => {
      const shown = await project.invigil(["show", "conformance/starter.suite.yaml", "count/stays-exact", "--request"]);
      project.write("case.jsonl", shown.stdout);
      const { status, stdout } = await start(["case.jsonl"]);
      expect(stdout).toMatch(/"value":9007199254740993\b.*\n.*"value":9007199254740995\b/);
      expect(status).toBe(0);
    });

    test("keeps interleaved conversations apart, and passes over members that it doesn't know", async () => {
      const input = linesOf([
        { kind: "count", input: { start: 10 }, conversation: 1, future: [1] },
        { kind: "count", input: { start: 20 }, conversation: 2 },
        { kind: "count", input: { add: 1 }, conversation: 1 },
        { kind: "count", input: { start: 30 } },
        { kind: "count", input: { add: 2 }, conversation: 2, last: true },
        { kind: "count", input: { add: 3 }, conversation: 1, last: true },
        { kind: "count", input: { start: 40 } },
      ]);
      expect(answersIn(await start([], { input })).map(({ value }) => value)).toEqual([10, 20, 11, 30, 22, 14, 40]);
    });

    if (COMPILED.includes(language))
      test("gives a fault for an input that its handler's type would change", async () => {
        const inputs = ["8.5", '"8"', "18446744073709551624"].map((start) => `"count","input":{"start":${start}}`);
        const input = [...inputs, '"slugify","input":12'].map((rest, at) => `{"id":${at},"kind":${rest}}\n`).join("");
        expect(answersIn(await start([], { input })).map((answer) => "fault" in answer)).toEqual(Array(4).fill(true));
      });

    test("echoes numbers as they are spelt", async () => {
      const numbers = "[1.0,-0,1E2,1e400,0.10000000000000000000001,123456789012345678901234567890]";
      const { stdout } = await start([], { input: `{"id":1,"kind":"invigil.echo","input":${numbers}}\n` });
      expect(stdout).toContain(numbers);
    });

    test("refuses another version of the protocol", async () => {
      const { status, stdout, stderr } = await start([], { env: { ...env, INVIGIL_PROTOCOL: "2" } });
      expect(stderr).toContain("speaks protocol 1, not 2");
      expect(stdout).toBe("");
      expect(status).not.toBe(0);
    });

    describe("with a library", () => {
      let run: Awaited<ReturnType<typeof exec>>;

      // One edit serves every test here, so that it is compiled once.
      beforeAll(async () => {
        for (const [name, text] of Object.entries(library)) project.write(name, text);
        project.write(`conformance/${file}`, client(edit(project.read(`conformance/${file}`))));
        project.write("conformance/starter.suite.yaml", project.read("conformance/starter.suite.yaml") + SCRIPTED);
        run = await project.invigil(["run"], { env });
      });

      test("passes cases with a server, a refusal's data, a folder and a restart", () => {
        expect(run.stdout, run.output).toContain("8 pass");
        expect(run.status, run.output).toBe(0);
      });

      if (COMPILED.includes(language))
        test("hands bytes to a handler that takes them, and gives a fault for one that takes text", async () => {
          const input = linesOf(
            ["keep", "slugify"].map((kind) => ({ kind, inputBase64: "/w==", folder: project.folder })),
          );
          expect(answersIn(await start([], { input }))).toEqual([
            { id: 1, valueBase64: "/w==" },
            { id: 2, fault: expect.any(String) },
          ]);
        });

      test("gives a fault for a refusal whose data JSON would change, and goes on", async () => {
        const input = linesOf([
          { kind: "fetch", input: "odd" },
          { kind: "slugify", input: "A" },
        ]);
        expect(answersIn(await start([], { input }))).toEqual([
          { id: 1, fault: expect.stringMatching(/JSON/) },
          { id: 2, value: "a" },
        ]);
      });

      test("keeps its prints off stdout, and tells a bug from a refusal and a skip", async () => {
        const input = linesOf(["bug", "", "gap", "A b", "odd"].map((input) => ({ kind: "slugify", input })));
        const answered = await start([], { input });
        expect(answersIn(answered)).toEqual([
          { id: 1, fault: expect.stringContaining("a bug") },
          { id: 2, error: { name: "EmptyInput", message: expect.any(String) } },
          { id: 3, skip: "later" },
          { id: 4, value: "a-b" },
          { id: 5, fault: expect.stringMatching(/JSON cannot hold|would write null/) },
        ]);
        expect(answered.stderr).toContain('{"id":1');
      });
    });
  });
}
