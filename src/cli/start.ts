#!/usr/bin/env node
// The `invigil` program. Node.js 22 and later can keep compiled code from run to run, for what is loaded after this call.
import Module from "node:module";

(Module as { enableCompileCache?(): unknown }).enableCompileCache?.();
import("./main.ts");
