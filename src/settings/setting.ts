/** What a setting applies to. A command, a config's entry and a library function each take whole groups. */
export type Group = "load" | "select" | "subject" | "connect" | "judge" | "run";

interface Common {
  readonly group: Group;
  /** Completes the flag's line of help, with no capital and no full stop. */
  readonly help: string;
  /** What the help calls the flag's value. Without it there is no flag. */
  readonly flag?: string;
  /** Whether it is a key of a config's subject, or in the group `select` of a config's suite. */
  readonly inConfig?: true;
  /** Whether the command that reruns one case needs it too. */
  readonly inRerun?: true;
  /** Whether the help lists it among the limits. */
  readonly isLimit?: true;
}

export interface NumberSetting extends Common {
  readonly type: "number";
  /** A library option is in seconds or bytes, as are `min`, `max` and `default`. Without a unit the number is whole. */
  readonly unit?: keyof typeof UNITS;
  readonly min: number;
  readonly max?: number;
  readonly default?: number;
}

export type Setting =
  | NumberSetting
  | (Common & { readonly type: "text" })
  /** Its flag takes no value. */
  | (Common & { readonly type: "switch" })
  /** Its flag may be repeated. With `orOne`, a single text stands for a list of one. */
  | (Common & { readonly type: "list"; readonly orOne?: true })
  /** Each choice has its help. */
  | (Common & { readonly type: "choice"; readonly choices: Readonly<Record<string, string>> });

export const MIB = 2 ** 20;

/** What a flag's number is multiplied by. */
const UNITS = { seconds: 1, KiB: 1024, MiB: MIB } as const;

export const scaleOf = (setting: Setting): number =>
  setting.type === "number" && setting.unit ? UNITS[setting.unit] : 1;

export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export type Range = Pick<NumberSetting, "unit" | "min" | "max">;

/** Completes "must be". A flag's number is in its unit, and any other in seconds or bytes. */
export function describeRange({ unit, min, max }: Range, isFlag: boolean): string {
  const scale = unit && isFlag ? UNITS[unit] : 1;
  const kind = unit === undefined ? "a whole number" : `a number of ${isFlag || unit === "seconds" ? unit : "bytes"}`;
  if (min > 0 && min < scale) return `${kind} above 0${max === undefined ? "" : `, up to ${max / scale}`}`;
  return max === undefined ? `${kind}, ${min / scale} or more` : `${kind} from ${min / scale} to ${max / scale}`;
}

/** Its help, with its choices and its default. */
export function describeSetting(setting: Setting): string {
  if (setting.type === "choice")
    return `${setting.help}: ${Object.entries(setting.choices)
      .map((choice) => choice.join(" "))
      .join("; ")}`;
  if (setting.type !== "number" || setting.default === undefined) return setting.help;
  return `${setting.help} (${setting.default / scaleOf(setting)})`;
}
