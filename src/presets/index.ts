import { InvigilError, type SuiteDefinition } from "../index.ts";

/** What a preset's folder exports by default: a suite, or a function from the name after `@` to one. */
type Preset = SuiteDefinition | ((variant: string | undefined) => SuiteDefinition);

/** A built-in suite, by `name` or `name@variant`. Its data lies under the `root` that is given with it. */
export async function preset(nameAndVariant: string): Promise<SuiteDefinition> {
  const [, name = "", variant] = /^([^@]*)(?:@(.*))?$/s.exec(nameAndVariant.toLowerCase()) ?? [];
  if (!BUILD.presets.includes(name)) {
    throw new InvigilError(`there is no preset "${name}"`, { hint: `The presets are ${BUILD.presets.join(", ")}.` });
  }
  const found = ((await import(`./${name}/index.ts`)) as { default: Preset }).default;
  if (typeof found === "function") return found(variant);
  if (variant !== undefined) throw new InvigilError(`the preset ${name} has no variants`);
  return found;
}
