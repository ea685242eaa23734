import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python-env.ts";
import { describeWith } from "../../support/needs.ts";
import { doctor } from "./findings.ts";

describeWith(["python"], "doctor, on the usual mistakes in Python", () => {
  const python = ({ greeting = "True", answer = "True", lines = "sys.stdin.buffer", ascii = "True", setUp = "" }) => [
    PYTHON,
    "-c",
    `import json, sys
${setUp}
print(json.dumps({"invigil": 1, "name": "plain"}), flush=${greeting})
for line in ${lines}:
    request = json.loads(line)
    outcome = {"value": request.get("input")} if request["kind"] == "invigil.echo" else {"fault": "unknown kind"}
    print(json.dumps({"id": request["id"], **outcome}, ensure_ascii=${ascii}), flush=${answer})`,
  ];

  test.each(["greeting", "answer"])("finds an unflushed %s, although PYTHONUNBUFFERED is set", async (line) => {
    const { failed, output } = await doctor(python({ [line]: "False" }), { env: { PYTHONUNBUFFERED: "1" } });
    expect(failed).toEqual(["flushing"]);
    expect(output).toContain(`the ${line} came only after the input had ended`);
    expect(output).toContain("flush=True");
  });

  test("finds input that is read in the locale's encoding", async () => {
    expect((await doctor(python({ lines: "sys.stdin" }))).failed).toContain("UTF-8 in a C locale");
    expect((await doctor(python({}))).ok).toContain("UTF-8 in a C locale");
  });

  test("finds a wrong encoding although both streams have it", async () => {
    const setUp = "sys.stdout.reconfigure(encoding='latin-1', errors='replace')";
    const { failed } = await doctor(python({ lines: "open(0, encoding='latin-1')", ascii: "False", setUp }));
    expect(failed).toContain("UTF-8 in a C locale");
  });
});
