// npm run example static-files
// Holds two real file servers to static-files.suite.yaml, over HTTP and with no adapter.
import { fileURLToPath } from "node:url";
import { runExample } from "../../scripts/npm-example.ts";

process.exitCode = runExample(fileURLToPath(new URL(".", import.meta.url)));
