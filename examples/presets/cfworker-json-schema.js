import { Validator } from "@cfworker/json-schema";
import { serve } from "invigil/adapter";
import { versionOf } from "../commonmark/version.js";
import { remotes } from "./remotes.js";
import { validateWith } from "./validate.js";

const name = "@cfworker/json-schema";
const shared = remotes();

const validate = validateWith((schema) => {
  const validator = new Validator(schema, "2020-12");
  for (const [uri, text] of shared) validator.addSchema(JSON.parse(text), uri);
  return (instance) => validator.validate(instance).valid;
});

serve({ name, version: versionOf(name), numbers: "native", kinds: { validate } });
