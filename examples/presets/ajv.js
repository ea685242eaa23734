import { Ajv2020 } from "ajv/dist/2020.js";
import { serve } from "invigil/adapter";
import { versionOf } from "../commonmark/version.js";
import { remotes } from "./remotes.js";
import { validateWith } from "./validate.js";

const shared = remotes();

const validate = validateWith((schema) => {
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  for (const [uri, text] of shared) ajv.addSchema(JSON.parse(text), uri);
  return ajv.compile(schema);
});

serve({ name: "ajv", version: versionOf("ajv"), numbers: "native", kinds: { validate } });
