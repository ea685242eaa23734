import type { Edit } from "../../documents/edit/edits.ts";
import { InvigilError } from "../../errors.ts";
import { toJson } from "../../json/native.ts";
import type { Json } from "../../json/value.ts";
import type { Report } from "../../report/report.ts";
import { applies, gapsIn, isForSuite, type StoredPin } from "../file.ts";
import { coverageOf, type Gap } from "../matching.ts";
import { fitsPin, isIncomplete, pinnedFailure } from "../pins.ts";
import { pinsFor } from "../read.ts";
import type { OpenFile } from "./open-file.ts";

export interface PinOptions {
  /** False adds no pin. Those that a file has are still kept up to date. */
  readonly pin?: boolean | undefined;
  /** Leaves a pin as it is when its case fails in another way. */
  readonly prune?: boolean | undefined;
}

export interface PinChanges {
  readonly pinned: number;
  /** The cases that fail otherwise than their pins said. */
  readonly changed: readonly { readonly id: string; readonly from: string; readonly to: string }[];
}

/** The pins that a file is to have. `kept` has a place for each old one, which is empty if it is dropped. */
interface Draft {
  readonly file: OpenFile;
  readonly gaps: readonly Gap[];
  readonly kept: (StoredPin | undefined)[];
  readonly added: StoredPin[];
}

/** Brings the pins up to date with a report, once the gaps have been edited. */
export function editPins(
  files: readonly OpenFile[],
  report: Report,
  renamed: ReadonlyMap<string, string>,
  options: PinOptions,
): PinChanges {
  if (options.pin === false && files.every(({ pins }) => pins === undefined)) return { pinned: 0, changed: [] };
  const suite = report.suite.name;
  const revised = files.map((file) => ({ file, gaps: gapsIn(file.editor.document()).gaps }));
  const covering = coverageOf(revised.flatMap(({ gaps }) => gaps));
  const newIds = new Set(renamed.values());
  const follow = (pin: StoredPin): StoredPin | undefined => {
    if (!applies(pin, suite)) return pin;
    const id = renamed.get(pin.id) ?? pin.id;
    // Another case has taken this id.
    if (id === pin.id && newIds.has(id)) return undefined;
    const isInUse = (gap: Gap): boolean =>
      pin.platform ? applies(gap, suite) : pin.suite === undefined || isForSuite(gap, suite);
    if (!covering(id).some(isInUse)) return undefined;
    return id === pin.id ? pin : { ...pin, id };
  };
  const drafts = revised.map(({ file, gaps }): Draft => {
    return { file, gaps, kept: (file.pins ?? []).map((pin) => (file.isShared ? pin : follow(pin))), added: [] };
  });
  const changes = recordFailures(drafts, report, covering, options);
  for (const draft of drafts) write(draft);
  return changes;
}

function recordFailures(
  drafts: readonly Draft[],
  { suite: { name: suite }, results }: Report,
  covering: (id: string) => readonly Gap[],
  { pin: addsPins = true, prune }: PinOptions,
): PinChanges {
  const last = drafts.at(-1) as Draft;
  const current = pinsFor(
    suite,
    drafts.map(({ kept }) => ({ gaps: [], pins: kept.filter((pin) => pin !== undefined) })),
  );
  const draftOf = new Map(drafts.flatMap((draft) => draft.gaps.map((gap) => [gap, draft])));
  const placeOf = new Map(drafts.flatMap((draft) => draft.kept.map((pin, at) => [pin, { draft, at }])));
  const changed: PinChanges["changed"][number][] = [];
  let pinned = 0;
  for (const result of results) {
    const { id } = result;
    const gaps = result.reason === undefined ? [] : covering(id).filter((gap) => applies(gap, suite));
    if (gaps.length === 0) continue;
    const [old, failure] = [current.get(id), pinnedFailure(result)];
    const here = gaps.some((gap) => gap.platform) ? (process.platform as StoredPin["platform"]) : undefined;
    // A flaky case may fail in several ways, of which one run shows only one.
    const isFlaky = gaps.some((gap) => gap.flaky);
    if (old === undefined) {
      if (!addsPins || isFlaky) continue;
      const home = draftOf.get(gaps.at(-1) as Gap) as Draft;
      const { added, file } = home.file.isShared ? last : home;
      added.push({ id, suite: file.scope, platform: here, case: result.case, failure });
      pinned++;
      continue;
    }
    const { draft, at } = placeOf.get(old) as { draft: Draft; at: number };
    const fits = fitsPin(result, old.failure);
    if (fits && !(addsPins && isIncomplete(result, old.failure))) {
      if (old.case !== result.case && !draft.file.isShared) draft.kept[at] = { ...old, case: result.case };
      continue;
    }
    if (fits) pinned++;
    else changed.push({ id, from: old.failure, to: failure });
    if (prune && !fits) continue;
    const next = {
      id,
      suite: old.suite ?? draft.file.scope,
      platform: old.platform ?? here,
      case: result.case,
      failure,
    };
    // A pin that other suites, platforms or subjects may rely on stays, and a narrower one overrides it.
    if (draft.file.isShared || next.suite !== old.suite || next.platform !== old.platform)
      last.added.push({ ...next, suite: next.suite ?? last.file.scope });
    else draft.kept[at] = isFlaky && !fits ? undefined : next;
  }
  return { pinned, changed };
}

function write({ file: { editor, pins }, kept, added }: Draft): void {
  const edits = (pins ?? []).flatMap((old, at): Edit[] => {
    const next = kept[at];
    if (next === undefined) return [{ type: "replace", path: ["pins", at], items: [] }];
    const keys = (["id", "case", "failure"] as const).filter((key) => next[key] !== old[key]);
    return keys.map((key) => ({ type: "set", path: ["pins", at, key], value: next[key] }));
  });
  if (pins?.length && edits.length + added.length > 0 && !editor.canEdit(["pins"]))
    throw new InvigilError("its pins need a change, and are shared through an alias", {
      place: editor.document().at(["pins"]),
    });
  if (added.length > 0)
    editor.apply([{ type: "append", path: ["pins"], items: added.map((pin): Json => toJson(pin)) }]);
  editor.apply(edits);
}
