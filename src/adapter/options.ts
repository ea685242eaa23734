import { InvigilError, messageOf } from "../errors.ts";
import { toJson } from "../json/native.ts";
import { isRecord, NUMBER, type Rules, required, rule, TEXT, TEXTS } from "../options.ts";
import type { HandlerOptions, ServeOptions } from "./handler.ts";

const recognizesErrors = (value: unknown): boolean =>
  typeof value === "function" || (isRecord(value) && Symbol.hasInstance in value);

export const HANDLER_RULES: Rules<HandlerOptions> = {
  features: TEXTS,
  numbers: rule('"exact" or "native"', (value) => value === "exact" || value === "native"),
  nonFinite: rule('"fault" or "strings"', (value) => value === "fault" || value === "strings"),
  refuses: {
    ...rule("an error class, a list of them, or a function", (value) => [value].flat().every(recognizesErrors)),
    falseIsAbsent: true,
  },
};

/** No verdict rests on a greeting's info, so what JSON cannot hold is dropped from it, as the first release did. */
function infoOf(info: unknown): unknown {
  try {
    return toJson(info);
  } catch {
    return JSON.parse(JSON.stringify(info) ?? "null");
  }
}

export const SERVE_RULES: Rules<ServeOptions> = {
  ...HANDLER_RULES,
  name: required(rule("text that is not empty", (value) => typeof value === "string" && value !== "")),
  version: TEXT,
  concurrency: {
    wanted: "a whole number from 1",
    read(value) {
      const count = NUMBER.read(value) as number;
      return count >= 1 && count === Math.floor(count) ? count : undefined;
    },
  },
  info: {
    wanted: "JSON",
    read(value) {
      try {
        return infoOf(value);
      } catch (error) {
        throw new InvigilError(`the greeting's info cannot be sent: ${messageOf(error)}`);
      }
    },
  },
  // A whole module will do, so members that are not functions are allowed until a case asks for one.
  kinds: required(
    rule("an object with a function for each kind", (value) =>
      typeof value === "function" ? Object.keys(value).length > 0 : isRecord(value),
    ),
  ),
};
