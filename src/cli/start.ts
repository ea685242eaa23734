#!/usr/bin/env node
// The `invigil` program. Node.js 22 and later can keep compiled code from run to run, for what is loaded after this call.
import Module, { createRequire } from "node:module";

(Module as { enableCompileCache?(): unknown }).enableCompileCache?.();
// The build also bundles the same program without its other commands, which starts sooner.
createRequire(import.meta.url)(process.argv[2] === "run" ? "./cli/run.cjs" : "./cli/main.cjs");
