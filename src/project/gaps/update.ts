import { existsSync } from "node:fs";
import * as yaml from "yaml";
import { readText, shownPath, writeAtomically } from "../../documents/files.ts";
import { parseYaml } from "../../documents/formats/yaml.ts";
import { syntaxOf } from "../../documents/read.ts";
import { InvigilError } from "../../errors.ts";
import { parseJson } from "../../json/parse.ts";
import type { Gap } from "../../judge/gaps.ts";
import { GAPS_FORMAT } from "./file.ts";
import type { Revision } from "./revision.ts";

/**
 * Applies a revision to a gaps file, keeping its comments. `all` is what `readGaps` gave for the file, and `own` those
 * of them that are for this suite. New entries get `suite`, if it is given.
 */
export function editGaps(
  file: string,
  all: readonly Gap[],
  own: readonly Gap[],
  revision: Revision,
  suite?: string,
): void {
  const json = syntaxOf(file) === "json";
  const old = existsSync(file) ? readText(file) : "";
  const document: yaml.Document =
    old === "" ? new yaml.Document({ format: GAPS_FORMAT }) : json ? fromJson(file, old) : parseYaml(old);
  if (!yaml.isSeq(document.get("gaps"))) document.set("gaps", new yaml.YAMLSeq());
  const list = document.get("gaps") as yaml.YAMLSeq<yaml.YAMLMap>;
  if (list.items.length === 0) list.flow = false;
  const casesOf = (gap: Gap): yaml.YAMLSeq<yaml.Scalar> => {
    const cases = yaml.isMap(list.items[all.indexOf(gap)]) && list.items[all.indexOf(gap)]?.get("cases");
    if (
      yaml.isSeq<yaml.Scalar>(cases) &&
      !cases.anchor &&
      cases.items.every((item) => yaml.isScalar(item) && !item.anchor)
    )
      return cases;
    const hint = "Write its cases out, or edit it by hand.";
    throw new InvigilError(`the gap "${gap.id}" needs a change, and shares its cases through an alias`, {
      place: gap.place?.(0),
      hint,
    });
  };

  const emptied = new Set<unknown>();
  for (const [gap, replacements] of revision.narrowed) {
    const cases = casesOf(gap);
    cases.items = cases.items.flatMap((item, at) => {
      const ids = replacements.get(gap.cases[at] as string)?.map((id) => new yaml.Scalar(id));
      if (ids?.[0]) Object.assign(ids[0], { comment: item.comment, commentBefore: item.commentBefore });
      if (ids && ids.length > 1) cases.flow = false;
      return ids ?? [item];
    });
    if (cases.items.length === 0) emptied.add(list.items[all.indexOf(gap)]);
  }
  for (const { id, reason, fails, cases } of revision.added) {
    const existing = own.find((gap) => gap.id === id);
    if (existing) {
      Object.assign(casesOf(existing), { flow: false }).items.push(...cases.map((glob) => new yaml.Scalar(glob)));
      emptied.delete(list.items[all.indexOf(existing)]);
    } else {
      list.add(document.createNode({ id, reason, suite, fails, cases }) as yaml.YAMLMap);
    }
  }
  list.items = list.items.filter((item) => !emptied.has(item));
  if (list.items.length === 0) list.flow = true;

  const text = json
    ? `${JSON.stringify(document.toJS(), null, 2)}\n`
    : document.toString({ lineWidth: 0, flowCollectionPadding: /[[{] \S/.test(old) });
  writeAtomically(file, old.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text);
}

function fromJson(file: string, text: string): yaml.Document {
  const withoutStrings = text.replace(/"(?:[^"\\]|\\.)*"/g, "");
  if (withoutStrings.includes("/")) {
    const hint = "Keep gaps with comments in a YAML file.";
    throw new InvigilError("has comments, which an update of JSON would lose", {
      place: { file: shownPath(file) },
      hint,
    });
  }
  return new yaml.Document(JSON.parse(JSON.stringify(parseJson(text, { lenient: true }))));
}
