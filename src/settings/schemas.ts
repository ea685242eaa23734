// The checks of the settings, which a flag, a config and a library function share. A schema's message completes "must be".
import * as z from "zod/mini";
import { oneOf, SWITCH, TEXT, TEXT_OR_TEXTS, TEXTS } from "./argument-schemas.ts";
import type { OptionsShape } from "./arguments.ts";
import { describeRange, describeSetting, type Group, type Range, type Setting } from "./setting.ts";
import { ROWS, SETTINGS, type SettingName } from "./table.ts";

export function numberSchema(range: Range): z.ZodMiniType<number> {
  const wanted = describeRange(range, false);
  return z
    .number(wanted)
    .check(
      z.gte(range.min, wanted),
      ...(range.max === undefined ? [] : [z.lte(range.max, wanted)]),
      ...(range.unit ? [] : [z.multipleOf(1, wanted)]),
    );
}

function valueSchema(setting: Setting): z.ZodMiniType {
  if (setting.type === "number") return numberSchema(setting);
  if (setting.type === "text") return TEXT;
  if (setting.type === "switch") return SWITCH;
  if (setting.type === "list") return setting.orOne ? TEXT_OR_TEXTS : TEXTS;
  return oneOf(...Object.keys(setting.choices));
}

export function schemaOfSetting(name: SettingName): z.ZodMiniType {
  const sentence = describeSetting(SETTINGS[name]).replace(/^./, (letter) => letter.toUpperCase());
  return z.optional(valueSchema(SETTINGS[name])).check(z.describe(`${sentence}.`));
}

const shapeOf = (isWanted: (setting: Setting) => boolean | undefined): OptionsShape<z.ZodMiniType> =>
  Object.fromEntries(ROWS.filter(([, setting]) => isWanted(setting)).map(([name]) => [name, schemaOfSetting(name)]));

/** For the options of a library function. */
export const optionsShape = (...groups: readonly Group[]): OptionsShape<z.ZodMiniType> =>
  shapeOf(({ group }) => groups.includes(group));

/** For an entry of a config. */
export const configShape = (...groups: readonly Group[]): OptionsShape<z.ZodMiniType> =>
  shapeOf(({ group, inConfig }) => inConfig && groups.includes(group));
