// Writes schemas/ from the definitions that validate the files. A test fails when the two differ.
import { mkdirSync, writeFileSync } from "node:fs";
import { schemaFiles } from "./schema-files.ts";

mkdirSync("schemas", { recursive: true });
for (const [name, text] of Object.entries(schemaFiles())) writeFileSync(`schemas/${name}`, text);
