import { groupBy } from "../../group-by.ts";
import { digestOf } from "../../json/digest.ts";
import { byCodePoint, type Json, printJson } from "../../json/index.ts";
import type { Case, Turn } from "../../judge/case.ts";
import type { CaseList, DraftCase, Spooling } from "../case-list.ts";
import type { CaseRule } from "./rule.ts";

/** A case whose id has no suffix yet. */
export interface NamedCase {
  readonly testCase: DraftCase;
  readonly needsSuffix: boolean;
  readonly idSuffix: CaseRule["idSuffix"];
}

const SUFFIX_DIGITS = 8;

/** Adds a suffix to every case with a repeated name, even the first, so that ids don't depend on the data's order. */
export class IdAssigner {
  private readonly cases: CaseList;
  private readonly start: number;
  /** What each added case's suffix is a digest of, or undefined once it has one. */
  private readonly pending: (CaseRule["idSuffix"] | undefined)[] = [];
  /** The position of the first case that had each name. */
  private readonly firsts = new Map<string, number>();
  private readonly coversTurns: boolean;
  private hasSuffixes = false;

  /** The cases that the list already has keep their ids. */
  constructor(cases: CaseList, { coversTurns = true } = {}) {
    this.coversTurns = coversTurns;
    this.cases = cases;
    this.start = cases.length;
  }

  push({ testCase, needsSuffix, idSuffix = "case" }: NamedCase, isPlain = false, spooling?: Spooling): void {
    const position = this.cases.length;
    this.cases.push(testCase, isPlain, spooling);
    this.pending.push(idSuffix);
    const name = this.cases.ids[position] as string;
    const first = this.firsts.get(name);
    if (first === undefined) this.firsts.set(name, position);
    else this.addSuffix(first);
    if (needsSuffix || first !== undefined) this.addSuffix(position, testCase);
  }

  /** Numbers the cases that share even a suffix. Returns every case's position by id, if that is known already. */
  finish(): Map<string, number> | undefined {
    const { cases, start, firsts } = this;
    if (!this.hasSuffixes) return start === 0 ? firsts : undefined;
    firsts.clear();
    const sharing = new Set<number>();
    for (let position = start; position < cases.length; position++) {
      const id = cases.ids[position] as string;
      const first = firsts.get(id);
      if (first === undefined) firsts.set(id, position);
      else sharing.add(first).add(position);
    }
    for (const [id, positions] of groupBy(sharing, (position) => cases.ids[position])) {
      const texts = new Map(positions.map((position) => [position, textOf(cases.at(position) as Case)]));
      positions.sort((a, b) => byCodePoint(texts.get(a) as string, texts.get(b) as string));
      for (const [at, position] of positions.entries()) if (at > 0) cases.rename(position, `${id}-${at + 1}`);
    }
    return undefined;
  }

  private addSuffix(position: number, known?: DraftCase): void {
    const idSuffix = this.pending[position - this.start];
    if (idSuffix === undefined) return;
    this.pending[position - this.start] = undefined;
    this.hasSuffixes = true;
    const testCase = known ?? (this.cases.at(position) as Case);
    const covered = ({ input, inputBase64, now, expect }: Turn): object => ({
      input,
      inputBase64,
      now,
      expect: idSuffix === "input" ? undefined : expect,
    });
    const turns = this.coversTurns ? testCase.turns?.map(covered) : undefined;
    const digest = digestOf({ kind: testCase.kind, ...covered(testCase), turns } as Json);
    // Joined, since a string made with + would keep the whole digest in memory.
    this.cases.rename(position, [this.cases.ids[position], digest.slice(0, SUFFIX_DIGITS)].join("~"));
  }
}

const textOf = ({ place: _, ...rest }: Case): string => printJson(rest as Json);
