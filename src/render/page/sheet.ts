import { isArray, isObject, type Json, membersOf, parseJson, printJson, quote } from "../../json/index.ts";
import type { Turn } from "../../judge/case.ts";
import { failedTurnsOf } from "../../judge/result.ts";
import { once } from "../../once.ts";
import { alike } from "../explain/sides.ts";
import { type CaseDetail, type Column, MARKS, type Mark, type SharedOutcome, type SuiteIndex } from "./data.ts";
import { type CaseGroup, treeOf } from "./tree.ts";

const MARK_OF = new Map<string | undefined, Mark>(
  Object.entries(MARKS).map(([mark, letter]) => [letter, mark as Mark]),
);

export type Tally = Readonly<Record<Mark, number>>;

/** One suite's matrix. Cases and columns are known by position, and what is costly is worked out on first use. */
export class Sheet {
  readonly key: string;
  readonly name: string;
  readonly digest: string;
  readonly ids: readonly string[];
  readonly columns: readonly Column[];
  private readonly lines: () => string[];
  private readonly tallies = new Map<CaseGroup, Tally[]>();
  private readonly skips: readonly ReadonlySet<number>[];
  /** For each column, the first of the same implementation. A selection or a shard is no further one. */
  private readonly implementations: readonly number[];
  private texts: string[] | undefined;
  private tree: CaseGroup | undefined;

  constructor({ key, name, digest, ids, columns }: SuiteIndex, readDetails: () => string) {
    this.key = key;
    this.name = name;
    this.digest = digest;
    this.ids = ids;
    this.columns = columns;
    this.lines = once(() => readDetails().split("\n"));
    this.skips = columns.map(({ skipped }) => new Set(skipped));
    this.implementations = columns.map((own) =>
      columns.findIndex(
        (other) =>
          other === own ||
          ((own.selection ?? other.selection) &&
            other.subject.name === own.subject.name &&
            other.subject.version === own.subject.version),
      ),
    );
  }

  get root(): CaseGroup {
    this.tree ??= treeOf(this.ids);
    return this.tree;
  }

  mark(at: number, column: Column): Mark {
    return MARK_OF.get(column.marks[at]) as Mark;
  }

  /** Whether a column's implementation tried a case, and got it wrong. */
  hasFailed(at: number, column: number): boolean {
    const letter = this.columns[column]?.marks[at];
    return (letter === MARKS.fail || letter === MARKS.advisory || letter === MARKS.gap) && !this.skips[column]?.has(at);
  }

  /** How many implementations tried a case, and got it wrong. */
  countFailed(at: number): number {
    return new Set(this.implementations.filter((_, column) => this.hasFailed(at, column))).size;
  }

  /** For each column, the count of each mark among a group's cases. */
  talliesOf(group: CaseGroup): Tally[] {
    const count = (column: Column): Tally => {
      const tally = {
        pass: 0,
        fail: 0,
        advisory: 0,
        gap: 0,
        stale: 0,
        unclaimed: 0,
        disabled: 0,
        "not-run": 0,
        absent: 0,
      };
      for (const at of group.cases) tally[this.mark(at, column)]++;
      return tally;
    };
    if (!this.tallies.has(group)) this.tallies.set(group, this.columns.map(count));
    return this.tallies.get(group) as Tally[];
  }

  caseAt(at: number): CaseDetail {
    return this.part(at, 0) as CaseDetail;
  }

  outcomesAt(at: number): readonly SharedOutcome[] {
    return this.part(at, 1) as unknown as SharedOutcome[];
  }

  /** What a search looks in: a case's id, description, tags and inputs, in lower case. */
  searchText(at: number): string {
    this.texts ??= this.ids.map((id, each) => {
      const detail = this.caseAt(each);
      const { description, tags = [], turns = this.storedTurnsAt(each) } = detail;
      return [id, description, ...tags, ...[detail, ...turns].flatMap(spellingsOf)].join("\n").toLowerCase();
    });
    return this.texts[at] as string;
  }

  /** The turns of a conversation that the reports hold. Most cases have none, and their outcomes need no parsing. */
  private storedTurnsAt(at: number): readonly Turn[] {
    if (!this.lines()[at]?.includes('"turn":')) return [];
    return this.outcomesAt(at).flatMap(([, outcome]) => failedTurnsOf(outcome));
  }

  private part(at: number, part: 0 | 1): Json {
    return parseJson(this.lines()[at]?.split("\t")[part] as string, { maxDepth: Infinity });
  }
}

/** The ways in which a reader may type a turn's input: as it is printed, and as the text that it holds. */
function spellingsOf({ input, inputBase64 }: Turn): string[] {
  if (input !== undefined) return typeof input === "string" ? [input] : [printJson(input), ...escapedStringsIn(input)];
  if (inputBase64 === undefined) return [];
  const [decoded] = alike([{ valueBase64: inputBase64 }])?.items ?? [];
  return typeof decoded === "string" ? [inputBase64, decoded] : [inputBase64];
}

/** The strings and member names that JSON cannot print as they are. */
function escapedStringsIn(value: Json): string[] {
  if (typeof value === "string") return quote(value).length > value.length + 2 ? [value] : [];
  if (isObject(value)) return membersOf(value).flatMap(escapedStringsIn);
  return isArray(value) ? value.flatMap(escapedStringsIn) : [];
}
