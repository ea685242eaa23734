#!/usr/bin/env node
// The `invigil` program. Node.js 22 and later can keep compiled code from run to run, for what is loaded after this call.
import Module, { createRequire } from "node:module";

(Module as { enableCompileCache?(): unknown }).enableCompileCache?.();
createRequire(import.meta.url)("./cli/main.cjs");
