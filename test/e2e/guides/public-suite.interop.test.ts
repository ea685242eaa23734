import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { UPSTREAMS } from "../../../src/commands/init/preset-config.ts";
import { exec, workspace } from "../../support/invigil.ts";
import { CORPORA, describeWith } from "../../support/needs.ts";
import { follow } from "./follow.ts";

describeWith(["git", "corpora", "actionlint"], "the guide for a library's author", () => {
  test("can be followed as written, and shows real output", async () => {
    const upstream = UPSTREAMS["json-patch"];
    const mirror = workspace();
    const home = workspace({ gitconfig: `[url "${pathToFileURL(mirror.folder)}"]\ninsteadOf = ${upstream.git}\n` });
    const env = {
      INVIGIL_CACHE: home.path("cache"),
      GIT_CONFIG_GLOBAL: home.path("gitconfig"),
      GIT_ALLOW_PROTOCOL: "file",
    };
    for (const file of ["tests.json", "spec_tests.json"]) cpSync(join(CORPORA, "json-patch", file), mirror.path(file));
    const commit = "git -c user.name=t -c user.email=t@example.invalid commit -qm copy";
    const head = await exec("sh", ["-c", `git init -q && git add . && ${commit} && git rev-parse HEAD`], {
      cwd: mirror.folder,
      env,
    });

    const project = workspace();
    const { statuses, transcript } = await follow("public-suite.md", project, {
      env,
      // No repository of ours can have upstream's hash.
      after: () =>
        project.write("invigil.yaml", project.read("invigil.yaml").replace(upstream.commit, head.stdout.trim())),
    });
    expect(statuses, transcript).toEqual([0, 1, 0, 0, 0, 0]);
    // A clone has only what is in the folder.
    expect(project.read("package-lock.json")).toContain('"resolved": "file:invigil.tgz"');
    expect(project.read("conformance/gaps.yaml")).toContain("id: unexplained");
    expect(await exec("actionlint", [project.path(".github/workflows/conformance.yml")])).toMatchObject({ status: 0 });
  });
});
