#!/usr/bin/env node
// The `invigil` program. Compiling the command line takes longer than a short run does, so the build
// stores V8's compiled code beside the bundle, and this file hands it back. Without it the bundle is compiled as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";

const filename = join(__dirname, "cli", "bundle.cjs");
const cache = join(__dirname, "cli", `node-${process.versions.node}-${process.platform}-${process.arch}.cache`);

const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
});
if (process.env.INVIGIL_BUILDING) process.on("exit", () => writeFileSync(cache, script.createCachedData()));

// A script that came from a cache cannot use import() itself.
script.runInThisContext()(require, pathToFileURL(filename).href, (url: string) => import(url));
