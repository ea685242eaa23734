import { expect, test } from "vitest";
import { PYTHON } from "../../../scripts/python.ts";
import { exec, workspace } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { yaml } from "./scripts.ts";

const SUITE = yaml(`
- { id: good, http: { tls: true, replies: [{ body: ok }] }, expect: { value: ok } }
- { id: untrusted, http: { tls: untrusted }, expect: { value: refused } }
- { id: expired, http: { tls: expired }, expect: { value: refused } }
- { id: wrong-host, http: { tls: wrong-host }, expect: { value: refused } }`);

async function expectAllToPass(space, command) {
  space.write("s.yaml", SUITE);
  const { stdout } = await space.invigil(["run", "s.yaml", "--transport", "exec", "--", ...command]);
  expect(stdout).toContain(": 4 pass\n");
}

describeWith(["python"], "Python", () => {
  test("trusts the good certificate alone, also under the strict checks of its later releases", async () => {
    const client = `
import os, ssl, urllib.error, urllib.request
context = ssl.create_default_context()
context.verify_flags |= ssl.VERIFY_X509_STRICT
try:
    print(urllib.request.urlopen(os.environ["INVIGIL_URL"], context=context).read().decode(), end="")
except urllib.error.URLError as error:
    print("refused" if isinstance(error.reason, ssl.SSLCertVerificationError) else error, end="")
`;
    await expectAllToPass(workspace({ "client.py": client }), [PYTHON, "client.py"]);
  });
});

describeWith(["go"], "Go", () => {
  test.runIf(process.platform === "linux")("trusts the good certificate alone", async () => {
    const client = `package main
import ("fmt"; "io"; "net/http"; "os"; "strings")
func main() {
  response, err := http.Get(os.Getenv("INVIGIL_URL"))
  if err != nil && strings.Contains(err.Error(), "x509") { fmt.Print("refused"); return }
  io.Copy(os.Stdout, response.Body)
}`;
    const space = workspace({ "client.go": client });
    expect(await exec("go", ["build", "-o", "client", "client.go"], { cwd: space.folder })).toMatchObject({
      status: 0,
    });
    await expectAllToPass(space, ["./client"]);
  });
});
