import { join } from "node:path";
import { expect, test } from "vitest";
import { goDecoder, tomlTestCommand } from "../../../scripts/toml-test.ts";
import { exec, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";

describeWith(["corpora", "go", "bash"], "toml@1.1.0-int-as-float", () => {
  const root = join(CORPORA, "toml-test");
  const globs = ["valid/integer/*", "valid/float/*", "valid/array/*", "invalid/integer/leading-*"];

  test.each([
    ["gives every number as a float", "float", "pass"],
    ["gives integers", "integer", "fail"],
  ])("agrees with toml-test -int-as-float on a decoder that %s", async (_, type, onIntegers) => {
    const space = workspace({
      "decoder.sh": `set -o pipefail\n${goDecoder()} | sed 's/"type": *"integer"/"type":"${type}"/g'`,
    });
    const decoder = ["bash", space.path("decoder.sh")];
    const [program, ...args] = tomlTestCommand(root, "1.1.0", decoder);
    const { stdout } = await exec(program, [...args, "-json", "-v", "-timeout=60s", "-int-as-float", `-run=${globs}`]);
    const theirs = JSON.parse(stdout).tests.map(({ path, failure, skipped }) => [
      path,
      skipped ? "disabled" : failure ? "fail" : "pass",
    ]);

    const flags = ["--root", root, "--transport", "exec", "--report", "report.json"];
    const filters = globs.flatMap((glob) => ["--filter", glob]);
    await space.invigil(["run", "toml@1.1.0-int-as-float", ...flags, ...filters, "--", ...decoder]);
    const ours = Object.fromEntries(space.json("report.json").results.map(({ id, verdict }) => [id, verdict]));
    expect(ours).toEqual(Object.fromEntries(theirs));
    expect(ours).toMatchObject({ "valid/integer/zero": onIntegers, "valid/integer/long": "disabled" });
  });
});
