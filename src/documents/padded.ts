import { type Json, numberFrom } from "../json/index.ts";

/** The number that a text such as `05` spells. YAML's reader gives it as text, since it is usually a code. */
export function paddedNumber(value: Json | undefined): Json | undefined {
  const parts = typeof value === "string" ? /^(?:\+|(-))?0+(\d+)(\.\d*)?([eE][-+]?\d+)?$/.exec(value) : null;
  if (parts === null) return undefined;
  const [, sign = "", whole, fraction = "", power = ""] = parts;
  return numberFrom(`${sign}${whole}${fraction === "." ? ".0" : fraction}${power}`);
}
