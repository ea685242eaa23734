import { type Json, printJson } from "../json/index.ts";
import { visible } from "../text/visible.ts";

/** JSON that cannot act on a terminal or a CI service. The escapes that this adds mean the same in JSON. */
export const jsonLine = (value: Json): string => visible(printJson(value)).replaceAll("##", "#\\u0023");
