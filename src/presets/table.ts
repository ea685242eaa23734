import type { SuiteDefinition } from "../index.ts";

/** What a preset's folder exports by default: a suite, or a function from the name after `@` to one. */
type Preset = SuiteDefinition | ((variant: string | undefined) => SuiteDefinition);

export const PRESETS: Readonly<Record<string, () => Promise<{ readonly default: Preset }>>> = {
  commonmark: () => import("./commonmark/index.ts"),
  flowspec2: () => import("./flowspec2/index.ts"),
  funora: () => import("./funora/index.ts"),
  jcs: () => import("./jcs/index.ts"),
  "json-patch": () => import("./json-patch/index.ts"),
  "json-schema": () => import("./json-schema/index.ts"),
  jsonpath: () => import("./jsonpath/index.ts"),
  toml: () => import("./toml/index.ts"),
};

export const PRESET_NAMES: readonly string[] = Object.keys(PRESETS);
