import { existsSync } from "node:fs";
import { suiteText, syntaxFor, writeChecked } from "../../documents/edit/editor.ts";
import { type Entry, jsonOutline, type Outline, yamlOutline } from "../../documents/edit/outline.ts";
import { addAfter, replaceMember, type Source, type Splice, spliced } from "../../documents/edit/splice.ts";
import { readBytes, readText, shownPath } from "../../documents/files.ts";
import { readDocument } from "../../documents/read.ts";
import { InvigilError } from "../../errors.ts";
import { withValueAt } from "../../json/edit.ts";
import type { Json, JsonObject, Member } from "../../json/value.ts";
import type { LoadOptions } from "../../suite/suite.ts";
import type { Change, Obstacle } from "./changes.ts";

const IMPORTED = "it comes from an import, whose files belong to someone else; write it out under cases";
const ALIASED = "it shares a turn or an oracle through a YAML alias, and may need its own; write that part out";

const entryNamed = (map: Outline | undefined, name: string): Entry | undefined =>
  map?.entries.find((entry) => entry.name === name);
const unshared = (entry: Entry | undefined): Outline | undefined => (entry?.shared ? undefined : entry?.inside());

/** Collects changes to a suite file, and makes them by splicing its text, so that all else stays as it is. */
export class SuiteEditor {
  private readonly file: string;
  /** Undefined for a file that does not exist yet. */
  private readonly bytes: Buffer | undefined;
  private readonly source: Source;
  private readonly data: JsonObject;
  private readonly root: Outline;
  private readonly list: Outline | undefined;
  private readonly cases: Json[];
  private readonly positions: ReadonlyMap<unknown, number>;
  private readonly added: Json[] = [];
  private readonly splices: Splice[] = [];

  static async open(file: string, ifNew: JsonObject, options: LoadOptions): Promise<SuiteEditor> {
    if (!existsSync(file)) return new SuiteEditor(file, undefined, suiteText(file, ifNew), ifNew);
    const [bytes, text] = [readBytes(file, options.maxFile), readText(file, options.maxFile)];
    return new SuiteEditor(file, bytes, text, (await readDocument(file, options)).value as JsonObject);
  }

  private constructor(file: string, bytes: Buffer | undefined, text: string, data: JsonObject) {
    this.file = file;
    this.bytes = bytes;
    this.source = { text, syntax: syntaxFor(file) };
    this.data = data;
    this.root = (this.source.syntax === "json" ? jsonOutline : yamlOutline)(text) as Outline;
    this.list = entryNamed(this.root, "cases")?.inside();
    this.cases = [...((data.cases ?? []) as Json[])];
    this.positions = new Map(this.cases.map((each, at) => [(each as JsonObject).id, at]));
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
    const map = unshared(this.list?.entries[at]);
    const turns = unshared(entryNamed(map, "turns"));
    const splices = changes.map(({ turn, oracle }) => {
      const place = turn === 0 ? map : unshared(turns?.entries[turn - 1]);
      return place && this.splicesFor(place, oracle as JsonObject);
    });
    if (splices.includes(undefined)) return { why: ALIASED };
    // Last turn first: where a turn and its case end together, the deeper line must come first.
    for (const splice of splices.reverse().flat()) this.splices.push(splice as Splice);
    for (const { turn, oracle } of changes) {
      const path = turn === 0 ? ["expect"] : ["turns", turn - 1, "expect"];
      this.cases[at] = withValueAt(this.cases[at] as Json, path, oracle as Json) as Json;
    }
    return undefined;
  }

  private splicesFor(map: Outline, oracle: JsonObject): Splice[] | undefined {
    const old = entryNamed(map, "expect");
    if (old === undefined) {
      const before = map.entries.findLast(({ name }) => name !== "turns");
      return addAfter(this.source, map, before, [["expect", oracle]]);
    }
    const inside = old.inside();
    const [only] = inside?.entries ?? [];
    if (old.shared || only?.shared) return undefined;
    if (!inside || !only) return [replaceMember(this.source, map, old, "expect", oracle)];
    return [replaceMember(this.source, inside, only, ...(Object.entries(oracle)[0] as Member))];
  }

  private additions(): Splice[] {
    const { source, root, list, added } = this;
    if (added.length === 0) return [];
    const last = list?.entries.at(-1);
    const items = added.map((item) => [undefined, item] as const);
    if (list && last) return addAfter(source, list, last, items);
    const empty = entryNamed(root, "cases");
    if (empty) return [replaceMember(source, root, empty, "cases", added)];
    return addAfter(source, root, root.entries.at(-1), [["cases", added]]);
  }

  async save(options: LoadOptions): Promise<void> {
    const { file, bytes } = this;
    const splices = [...this.splices, ...this.additions()];
    if (splices.length === 0) return;
    if (bytes ? !bytes.equals(readBytes(file, Infinity)) : existsSync(file)) {
      throw new InvigilError("was changed while the subject ran, and is left as it is now", {
        place: { file: shownPath(file) },
      });
    }
    const meant = withValueAt(this.data, ["cases"], [...this.cases, ...this.added]) as Json;
    await writeChecked(file, encodedLike(bytes, spliced(this.source.text, splices)), meant, options);
  }
}

/** With the byte-order mark, and so the encoding, that the file had. */
function encodedLike(old: Buffer | undefined, text: string): Buffer {
  const mark = old?.toString("hex", 0, 3) ?? "";
  if (mark.startsWith("fffe")) return Buffer.from(`\ufeff${text}`, "utf16le");
  if (mark.startsWith("feff")) return Buffer.from(`\ufeff${text}`, "utf16le").swap16();
  return Buffer.from(mark === "efbbbf" ? `\ufeff${text}` : text);
}
