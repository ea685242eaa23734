// Built as a file of its own, so that no other command pays for reading these tables.
import type { Parser } from "@lezer/common";
import { parser as go } from "@lezer/go";
import { parser as java } from "@lezer/java";
import { parser as javascript } from "@lezer/javascript";
import { parser as python } from "@lezer/python";
import { parser as rust } from "@lezer/rust";

export const GRAMMARS = {
  javascript: javascript.configure({ dialect: "jsx" }),
  typescript: javascript.configure({ dialect: "ts" }),
  tsx: javascript.configure({ dialect: "ts jsx" }),
  python,
  go,
  rust,
  java,
} satisfies Record<string, Parser>;
