import type { Editor } from "../../documents/edit/editor.ts";
import type { Edit } from "../../documents/edit/edits.ts";
import { InvigilError } from "../../errors.ts";
import { type Json, type Path, toJson } from "../../json/index.ts";
import type { Gap } from "../../judge/gaps.ts";
import type { Revision } from "./revision.ts";

/**
 * Applies a revision to a gaps file. `all` are the file's gaps, and `own` those of them that are for this suite.
 * New entries get `suite`, if it is given.
 */
export function editGaps(
  editor: Editor,
  all: readonly Gap[],
  own: readonly Gap[],
  revision: Revision,
  suite?: string,
): void {
  const casesOf = (gap: Gap): Path => {
    const path = ["gaps", all.indexOf(gap), "cases"];
    if (editor.canEdit(path)) return path;
    const about = { place: gap.place?.(0), hint: "Write its cases out, or edit it by hand." };
    throw new InvigilError(`the gap "${gap.id}" needs a change, and shares its cases through an alias`, about);
  };

  // Additions go first, so that no list is empty in between.
  const additions: Edit[] = [];
  const newGaps: Json[] = [];
  const extended = new Set<Gap>();
  for (const { id, reason, fails, cases } of revision.added) {
    const existing = own.find((gap) => gap.id === id);
    if (existing) {
      extended.add(existing);
      additions.push({ type: "append", path: casesOf(existing), items: cases });
    } else {
      newGaps.push(toJson({ id, reason, suite, fails, cases }));
    }
  }
  editor.apply(additions);
  if (newGaps.length > 0) editor.apply([{ type: "append", path: ["gaps"], items: newGaps }]);

  editor.apply(
    [...revision.narrowed].flatMap(([gap, replacements]): Edit[] => {
      const path = casesOf(gap);
      const isEmptied = !extended.has(gap) && gap.cases.every((glob) => replacements.get(glob)?.length === 0);
      if (isEmptied) return [{ type: "replace", path: path.slice(0, -1), items: [] }];
      return gap.cases.flatMap((glob, at) => {
        const items = replacements.get(glob);
        return items ? { type: "replace", path: [...path, at], items } : [];
      });
    }),
  );
}
