import { InvigilError } from "../errors.ts";
import type { SuiteDefinition } from "../index.ts";
import { PRESET_NAMES, PRESETS } from "./table.ts";

/** A built-in suite, by `name` or `name@variant`. Its data lies under the `root` that is given with it. */
export async function preset(nameAndVariant: string): Promise<SuiteDefinition> {
  if (typeof nameAndVariant !== "string") throw new InvigilError('preset takes a name, such as "toml@1.0.0"');
  const [, name = "", variant] = /^([^@]*)(?:@(.*))?$/s.exec(nameAndVariant.toLowerCase()) ?? [];
  const load = PRESET_NAMES.includes(name) ? PRESETS[name] : undefined;
  if (load === undefined) {
    throw new InvigilError(`there is no preset "${name}"`, { hint: `The presets are ${PRESET_NAMES.join(", ")}.` });
  }
  const found = (await load()).default;
  if (typeof found === "function") return found(variant);
  if (variant !== undefined) throw new InvigilError(`the preset ${name} has no variants`);
  return found;
}
