import * as z from "zod/mini";
import { about, checked, closed, optional, word } from "../../documents/check.ts";
import type { Document } from "../../documents/document.ts";
import { isObject, type Json } from "../../json/index.ts";
import { LEVELS } from "../../judge/level.ts";
import { filesShape, where } from "../import/format.ts";
import type { RequirementsDefinition } from "./definition.ts";

const named = {
  id: about(word, "What cases cite it by."),
  text: about(word, "What the spec asks for."),
  section: optional(word, "The heading to list it under."),
};
const LEVEL_HELP = "The default is that of the strongest keyword in the text.";

const writtenFormat = closed({ ...named, level: optional(z.enum(LEVELS), LEVEL_HELP) });

const proseFormat = closed({
  prose: about(word, "Markdown or an RFC's text, as a glob under the root. Each sentence with a keyword is one."),
  exclude: filesShape.exclude,
  as: optional(z.enum(["markdown", "text"]), "The files' format. The default is that of the extension."),
});

const ruleFormat = closed({
  ...filesShape,
  where: optional(where, "Conditions by field. Only records that meet them all become requirements."),
  ...named,
  level: optional(word, `A level or a keyword, or a binding that gives one. ${LEVEL_HELP}`),
});

export const requirementsShape = {
  requirements: optional(
    z.array(z.union([writtenFormat, proseFormat, ruleFormat])).check(z.minLength(1)),
    "What the spec asks for: written out, found in prose, or made of the records of data files.",
  ),
  notTested: optional(
    z.array(closed({ requirement: about(word, "Its id, or a quote."), reason: about(word, "Why no case tests it.") })),
    "The requirements that are meant to have no case.",
  ),
};

/** An entry's keys say which form it is meant to have, so that a mistake is told in that form's terms. */
function formatFor(entry: Json): z.ZodMiniType {
  const keys = isObject(entry) ? Object.keys(entry) : [];
  if (keys.includes("files") || keys.includes("each")) return ruleFormat;
  return keys.includes("prose") || !(keys.includes("id") || keys.includes("text")) ? proseFormat : writtenFormat;
}

export function checkedRequirements(document: Document): RequirementsDefinition {
  const entries = checked(document, z.optional(z.array(z.unknown()).check(z.minLength(1))), ["requirements"]);
  return {
    requirements: entries?.map((entry, at) => checked(document, formatFor(entry as Json), ["requirements", at])),
    notTested: checked(document, requirementsShape.notTested, ["notTested"]),
  } as RequirementsDefinition;
}
