// npm run example event-streams
// Holds three clients of server-sent events to event-streams.suite.yaml.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { runExample } from "../../scripts/npm-example.ts";
import { pythonEnv } from "../../scripts/python-env.ts";

const folder = fileURLToPath(new URL(".", import.meta.url));
process.env.VIRTUAL_ENV = dirname(dirname(pythonEnv(join(folder, "requirements.txt"))));
process.exitCode = runExample(folder);
