import { InvigilError } from "../errors.ts";
import type { SuiteDefinition } from "../suite/module-api.ts";
import { markBounded } from "../text/time-limit.ts";

/** What a preset's folder exports by default: a suite, or a function from the name after `@` to one. */
type Preset = SuiteDefinition | ((variant: string | undefined) => SuiteDefinition);

const PRESETS: Readonly<Record<string, () => Promise<{ readonly default: Preset }>>> = {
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

/** A built-in suite, by `name` or `name@variant`. Its data lies under the `root` that is given with it. */
export async function preset(nameAndVariant: string): Promise<SuiteDefinition> {
  if (typeof nameAndVariant !== "string") throw new InvigilError('preset takes a name, such as "toml@1.0.0"');
  const [, name = "", variant] = /^([^@]*)(?:@(.*))?$/s.exec(nameAndVariant.toLowerCase()) ?? [];
  const load = PRESET_NAMES.includes(name) ? PRESETS[name] : undefined;
  if (load === undefined) {
    throw new InvigilError(`there is no preset "${name}"`, { hint: `The presets are ${PRESET_NAMES.join(", ")}.` });
  }
  const found = (await load()).default;
  if (typeof found !== "function" && variant !== undefined)
    throw new InvigilError(`the preset ${name} has no variants`);
  const definition = typeof found === "function" ? found(variant) : found;
  for (const hook of [definition.judge, ...Object.values(definition.normalizers ?? {})]) if (hook) markBounded(hook);
  return definition;
}
