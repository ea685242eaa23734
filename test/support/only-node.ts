// Runs before each file of `npm test`, so that a test which starts any other program fails on every machine.
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// Windows lets only some users make links.
if (process.platform !== "win32") {
  const bin = mkdtempSync(join(tmpdir(), "invigil-path-"));
  symlinkSync(process.execPath, join(bin, "node"));
  // npm itself runs scripts with it.
  symlinkSync("/bin/sh", join(bin, "sh"));
  process.env.PATH = bin;
  afterAll(() => rmSync(bin, { recursive: true, force: true }));
}
