// Writes schemas/ and the table of settings from the definitions that check them. A test fails when the two differ.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { schemaFiles } from "./schema-files.ts";
import { SETTINGS_PAGE, withSettingsTable } from "./settings-page.ts";

mkdirSync("schemas", { recursive: true });
for (const [name, text] of Object.entries(schemaFiles())) writeFileSync(`schemas/${name}`, text);
writeFileSync(SETTINGS_PAGE, withSettingsTable(readFileSync(SETTINGS_PAGE, "utf8")));
