import type { Editor } from "../../documents/edit/editor.ts";
import type { Edit } from "../../documents/edit/edits.ts";
import { valueAt } from "../../json/pointer.ts";
import { isArray, type Json } from "../../json/value.ts";
import type { Change, Obstacle } from "./changes.ts";

const IMPORTED = "it comes from an import, whose files belong to someone else; write it out under cases";
const ALIASED = "it shares a turn or an oracle through a YAML alias, and may need its own; write that part out";

/** Collects new cases and new oracles for a suite file. */
export class SuiteEditor {
  private readonly editor: Editor;
  private readonly positions: ReadonlyMap<unknown, number>;
  private readonly added: Json[] = [];
  private readonly edits: Edit[] = [];

  /** The file's own cases come first among `cases`, and imported ones after them. */
  constructor(editor: Editor, cases: readonly { readonly id: string }[]) {
    this.editor = editor;
    const own = valueAt(editor.data, ["cases"]);
    this.positions = new Map(cases.slice(0, isArray(own) ? own.length : 0).map(({ id }, at) => [id, at]));
  }

  holds(id: string): boolean {
    return this.positions.has(id);
  }

  add(testCase: Json): void {
    this.added.push(testCase);
  }

  /** Makes all of a case's changes, or none. */
  change(id: string, changes: readonly Change[]): Obstacle | undefined {
    const at = this.positions.get(id);
    if (at === undefined) return { why: IMPORTED };
    const edits = changes.map(({ turn, oracle }): Edit => {
      const path = ["cases", at, ...(turn === 0 ? [] : ["turns", turn - 1]), "expect"];
      return { type: "set", path, value: oracle, before: "turns" };
    });
    if (!edits.every(({ path }) => this.editor.canEdit(path))) return { why: ALIASED };
    for (const edit of edits) this.edits.push(edit);
    return undefined;
  }

  finish(): Editor {
    this.editor.apply(this.edits);
    if (this.added.length > 0) this.editor.apply([{ type: "append", path: ["cases"], items: this.added }]);
    return this.editor;
  }
}
