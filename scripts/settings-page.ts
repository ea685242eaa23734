import { describeRange, describeSetting, flagOf, type Setting } from "../src/settings/setting.ts";
import { ROWS } from "../src/settings/table.ts";

const CONFIG_PLACES = {
  select: "suite",
  subject: "subject",
  connect: "subject",
  judge: "subject or top",
  load: "",
  run: "",
};

function rowOf(name: string, setting: Setting): string {
  const flag =
    setting.type === "switch"
      ? `\`${flagOf(name)}\``
      : setting.flag && `\`${flagOf(name)} ${setting.flag.toUpperCase()}\``;
  const takes = setting.type === "number" ? `; ${describeRange(setting, true)}` : "";
  const place = setting.inConfig && CONFIG_PLACES[setting.group];
  return `| ${[flag, `\`${name}\``, place, describeSetting(setting) + takes].map((cell) => cell ?? "").join(" | ")} |`;
}

/** The page, with the rows of its table made again from the settings. */
export const withSettingsTable = (page: string): string =>
  page.replace(
    /(\|---\|---\|---\|---\|\n)(?:\|.*\n)*/,
    (_, rule) => `${rule}${ROWS.map((row) => `${rowOf(...row)}\n`).join("")}`,
  );

export const SETTINGS_PAGE = "docs/reference/config.md";
