import type { Edit } from "../../documents/edit/edits.ts";
import { InvigilError } from "../../errors.ts";
import { type Json, type Path, toJson } from "../../json/index.ts";
import { applies, isForSuite } from "../file.ts";
import type { Gap } from "../matching.ts";
import type { OpenFile } from "./open-file.ts";
import { casesAfter, type Revision, UNEXPLAINED } from "./revision.ts";

/** Applies a revision to each file that is not shared. A gap is changed where it is, and new ones go into the last. */
export function editGaps(files: readonly OpenFile[], suite: string, revision: Revision): void {
  const last = files.at(-1) as OpenFile;
  const own = files.filter(({ isShared }) => !isShared);
  const extended = new Map<Gap, readonly string[]>();
  const fresh: Gap[] = [];
  for (const added of revision.added) {
    const namesakes = (among: readonly OpenFile[]): Gap[] =>
      among.flatMap(({ gaps }) => gaps.filter((gap) => gap.id === added.id && isForSuite(gap, suite)));
    const applying = (among: readonly OpenFile[]): Gap | undefined =>
      namesakes(among).findLast((gap) => applies(gap, suite));
    const described = applying(files);
    if (described?.inputs !== undefined) {
      const about = { place: described.place?.(0), hint: "Rename the gap." };
      throw new InvigilError(`the subject skips cases with the id "${added.id}", and that gap has "inputs"`, about);
    }
    const existing = applying(described?.reason === UNEXPLAINED ? [last] : own);
    if (existing) {
      extended.set(existing, added.cases);
      continue;
    }
    // An id must mean one thing wherever it applies.
    const { reason, link, flaky } = described ?? added;
    const platform = namesakes(files).some((gap) => gap.platform) ? [process.platform] : undefined;
    fresh.push({ ...added, reason, link, flaky, platform, suite: last.scope });
  }
  for (const file of own) editFile(file, revision, extended, file === last ? fresh : []);
}

function editFile(
  { editor, gaps }: OpenFile,
  revision: Revision,
  extended: ReadonlyMap<Gap, readonly string[]>,
  fresh: readonly Gap[],
): void {
  const [additions, removals]: [Edit[][], Edit[][]] = [[], []];
  const newGaps = [...fresh];
  for (const [at, gap] of gaps.entries()) {
    const [replacements, items = []] = [revision.narrowed.get(gap), extended.get(gap)];
    if (replacements === undefined && items.length === 0) continue;
    const pathTo = (key: "cases" | "platform"): Path => {
      if (editor.canEdit(["gaps", at, key])) return ["gaps", at, key];
      const about = { place: gap.place?.(0), hint: `Write its ${key} out, or edit it by hand.` };
      throw new InvigilError(`the gap "${gap.id}" needs a change, and shares its ${key} through an alias`, about);
    };
    const replace =
      (path: Path, now: (item: string) => readonly string[] | undefined) => (item: string, index: number) => {
        const next = now(item);
        return next ? [{ type: "replace", path: [...path, index], items: next } as const] : [];
      };
    const cases = [...casesAfter(gap, revision), ...items];
    if (revision.improved.has(gap) && gap.platform?.some((name) => name !== process.platform)) {
      // The other platforms keep the gap as it is, and this one gets its own copy.
      removals.push(
        gap.platform.flatMap(replace(pathTo("platform"), (name) => (name === process.platform ? [] : undefined))),
      );
      if (cases.length > 0) newGaps.push({ ...gap, platform: [process.platform], cases });
      continue;
    }
    const path = pathTo("cases");
    if (items.length > 0) additions.push([{ type: "append", path, items }]);
    if (cases.length === 0) removals.push([{ type: "replace", path: ["gaps", at], items: [] }]);
    else removals.push(gap.cases.flatMap(replace(path, (glob) => replacements?.get(glob))));
  }
  // Additions go first, so that no list is empty in between.
  editor.apply(additions.flat());
  if (newGaps.length > 0) editor.apply([{ type: "append", path: ["gaps"], items: newGaps.map(written) }]);
  editor.apply(removals.flat());
}

const written = ({ id, reason, link, suite, platform, flaky, fails, cases }: Gap): Json =>
  toJson({ id, reason, link, suite, platform, flaky, fails, cases });
