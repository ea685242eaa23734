// How an imported case is kept: in memory with its record, or spooled with just the record's line.
import type { Place } from "../../errors.ts";
import type { Locate, Spooling } from "../case-list.ts";
import type { MadeCase } from "./case-maker.ts";
import type { DataFile } from "./data-file.ts";
import type { DataRecord } from "./records.ts";

type Keep = (made: MadeCase, record: DataRecord) => Spooling | undefined;

export const held: Keep = ({ testCase, placeInRule }, { place }) => {
  testCase.place = (part) => (part && placeInRule(part)) ?? place();
  return undefined;
};

export function spooler({ place: { file } }: DataFile): Keep {
  const locators = new Map<MadeCase["placeInRule"], Locate>();
  return ({ placeInRule }, record) => {
    const locate = locators.get(placeInRule) ?? locatorFor(file, placeInRule);
    locators.set(placeInRule, locate);
    const { line = 1, column = 1 } = record.place();
    return { locate, key: [line, column] };
  };
}

const locatorFor =
  (file: string, placeInRule: MadeCase["placeInRule"]): Locate =>
  ([line, column], part): Place =>
    (part && placeInRule(part)) ?? { file, line, column };
