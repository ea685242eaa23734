import { type Agreement, type AnswerGroup, differingTurns, type Split } from "../../explore/split.ts";
import {
  type CompareOptions,
  comparisonAt,
  equalityKey,
  isArray,
  isObject,
  type Json,
  type Path,
  printPointer,
  typeOf,
  valueAt,
  withValueAt,
} from "../../json/index.ts";
import type { Case } from "../../judge/case.ts";
import { normalizedOrRaw } from "../../judge/normalizers/normalize.ts";
import { isSubsequence, sameSigns } from "../../report/causes/signs.ts";
import type { Answer } from "../../subject/answer.ts";
import { linesOf } from "../../text/line-diff.ts";
import { AnswerShape } from "./shape.ts";
import type { Symptoms } from "./symptoms.ts";

/** What some subjects, by position, have where they differ from others. */
export interface Side {
  readonly subjects: readonly number[];
  /** The sort of thing, such as `refusal`, `number` or `shorter text`. */
  readonly gives: string;
  readonly breakdown?: string | undefined;
  /** Finer marks, which shrinking must keep. */
  readonly signs: readonly string[];
}

/** One way in which two groups of subjects differ. A disagreement may hold several, and a gate accepts each apart. */
export interface SubjectDifference {
  readonly turn: number;
  readonly path: Path;
  /** The path as a pointer, with `*` for any entry of a list or map. */
  readonly at: string;
  readonly sides: readonly [Side, Side];
}

/** How many variations, besides the suite's own cases, show what the answers look like. */
export const SAMPLE = 256;

/** Each subject of one side with each of the other. */
export const pairsOf = ({ sides: [a, b] }: SubjectDifference): (readonly [number, number])[] =>
  a.subjects.flatMap((x) => b.subjects.map((y) => [x, y] as const));

/** The side that has a subject, and then the other side. */
export function seenFrom({ sides: [a, b] }: SubjectDifference, subject: number): readonly [Side, Side] | undefined {
  return a.subjects.includes(subject) ? [a, b] : b.subjects.includes(subject) ? [b, a] : undefined;
}

/** Whether `found` is at the same place, and divides at least the same subjects. */
export function isBeside(found: SubjectDifference, { at, sides }: SubjectDifference): boolean {
  const theirs = found.at === at && seenFrom(found, sides[0].subjects[0] as number);
  return (
    !!theirs && theirs.every((side, index) => sides[index]?.subjects.every((each) => side.subjects.includes(each)))
  );
}

export const isOfTexts = ({ sides }: SubjectDifference): boolean => sides.every(({ gives }) => gives.endsWith("text"));

/** Whether `found` is the same difference on another input. */
export function repeats(found: SubjectDifference, wanted: SubjectDifference): boolean {
  if (!isBeside(found, wanted)) return false;
  // Several bugs may have edited one text, so its signs alone say which edit is meant.
  const areTexts = isOfTexts(found) && isOfTexts(wanted);
  return wanted.sides.every(({ subjects, gives, signs }) => {
    const [side] = seenFrom(found, subjects[0] as number) as readonly [Side, Side];
    return (areTexts || side.gives === gives) && sameSigns(side.signs, signs);
  });
}

/** Takes a disagreement apart. */
export class Differences {
  private readonly samples = new Map<string, Json[]>();
  private readonly shapes = new Map<string, AnswerShape>();
  private readonly symptoms: Symptoms;
  private readonly agreement: Agreement;

  constructor(symptoms: Symptoms, agreement: Agreement) {
    [this.symptoms, this.agreement] = [symptoms, agreement];
  }

  /** Call it for the whole sample before any call of `of`. */
  learn({ kind, compare }: Case, { groups }: Split): void {
    const sample = this.samples.get(kind) ?? [];
    this.samples.set(kind, sample);
    for (const answer of groups.flatMap(({ answers }) => answers))
      if (answer.type === "value") sample.push(normalizedOrRaw(answer.value, compare));
  }

  /** Of those that are alike but for their turn or path, only the first. */
  of(testCase: Case, { groups }: Split): SubjectDifference[] {
    return groups.flatMap((a, at) => groups.slice(at + 1).flatMap((b) => this.between(testCase, a, b)));
  }

  private between(testCase: Case, a: AnswerGroup, b: AnswerGroup): SubjectDifference[] {
    const { kind, compare } = testCase;
    const shape = this.shapes.get(kind) ?? new AnswerShape(this.samples.get(kind) ?? []);
    this.shapes.set(kind, shape);
    const [found, overlooked] = [new Map<string, SubjectDifference>(), [] as SubjectDifference[]];
    const add = (difference: SubjectDifference, isOverlooked: () => boolean): void => {
      const key = JSON.stringify([difference.at, difference.sides]);
      if (found.has(key)) return;
      if (isOverlooked()) overlooked.push(difference);
      else found.set(key, difference);
    };
    /** Whether the suite's judge makes nothing of this answer in the place of `a`'s. */
    const isAllowed = (turn: number, answer: Answer): boolean =>
      this.agreement.judgedAlike(testCase, a.answers, a.answers.with(turn, answer));
    for (const turn of differingTurns(testCase, a.answers, b.answers, this.agreement)) {
      const [x, y] = [a.answers[turn], b.answers[turn]];
      if (x?.type !== "value" || y?.type !== "value") {
        const sides = [this.wholeSide(testCase, a, x), this.wholeSide(testCase, b, y)] as const;
        add({ turn, path: [], at: "", sides }, () => x !== undefined && y !== undefined && isAllowed(turn, y));
        continue;
      }
      const [ours, theirs] = [normalizedOrRaw(x.value, compare), normalizedOrRaw(y.value, compare)];
      const whole = { path: [], names: [], shape, left: ours, right: theirs };
      const places = placesOf(whole, compare);
      for (const { path, names, left, right } of places.length > 0 ? places : [whole]) {
        const isOverlooked = (): boolean =>
          isAllowed(turn, { type: "value", value: withValueAt(ours, path, valueAt(theirs, path)) ?? theirs });
        // Of two texts, the first edit and the last each count.
        for (const end of ["first", "last"] as const) {
          const side = ({ subjects }: AnswerGroup, own: Json | undefined, other: Json | undefined): Side => ({
            subjects,
            gives: sortOfPart(own, other),
            signs: this.symptoms.vocabulary.signsOf({ path: [], expected: own, actual: other }, end),
          });
          add(
            { turn, path, at: printPointer(names), sides: [side(a, left, right), side(b, right, left)] },
            isOverlooked,
          );
        }
      }
    }
    // A judge may object only to the differences together.
    return found.size > 0 ? [...found.values()] : overlooked.slice(0, 1);
  }

  private wholeSide(testCase: Case, { subjects }: AnswerGroup, answer: Answer | undefined): Side {
    const breakdown = answer?.type === "breakdown" ? answer.reason : undefined;
    const name = answer?.type === "refusal" ? answer.name : undefined;
    const gives = breakdown ?? (name && this.agreement.errorNames ? `refusal ${name}` : (answer?.type ?? "nothing"));
    return { subjects, gives, breakdown, signs: [name ?? "", this.symptoms.wordOf(testCase, answer)] };
  }
}

interface Place {
  readonly path: Path;
  readonly names: readonly string[];
  readonly shape: AnswerShape;
  readonly left: Json | undefined;
  readonly right: Json | undefined;
}

/** The innermost places at which two values differ. A list of another length or order differs as a whole. */
function placesOf(place: Place, compare: CompareOptions | undefined): Place[] {
  const { path, names, shape, left: a, right: b } = place;
  if (a === b) return [];
  const { isUnordered, difference } = comparisonAt(path, compare);
  if (!(a === undefined ? difference(b as Json, a) : difference(a, b))) return [];
  if (typeof a === "string" && typeof b === "string") return linePlaces(place, linesOf(a), linesOf(b));
  let steps: (string | number)[] = [];
  if (isObject(a) && isObject(b)) steps = [...new Set([...Object.keys(a), ...Object.keys(b)])];
  else if (isArray(a) && isArray(b) && !isUnordered && a.length === b.length && !haveSameItems(a, b))
    steps = [...a.keys()];
  const inner = steps.flatMap((step) => {
    const [name, below] = shape.below(step);
    const next = { path: [...path, step], names: [...names, name], shape: below };
    return placesOf({ ...next, left: valueAt(a, [step]), right: valueAt(b, [step]) }, compare);
  });
  return inner.length > 0 ? inner : [place];
}

/** Texts of as many lines differ line by line. */
function linePlaces(place: Place, a: readonly string[], b: readonly string[]): Place[] {
  if (a.length !== b.length || haveSameItems(a, b)) return [place];
  return a.flatMap((left, at) => {
    const names = place.shape.hasFixedLines ? [...place.names, `line ${at + 1}`] : place.names;
    return left === b[at] ? [] : { ...place, names, left, right: b[at] };
  });
}

const keysOf = (items: readonly Json[]): string[] => items.map((item) => equalityKey(item));

const haveSameItems = (a: readonly Json[], b: readonly Json[]): boolean =>
  keysOf(a).sort().join() === keysOf(b).sort().join();

/** A text or list is `shorter` only if it is the other with something left out. */
function sortOfPart(own: Json | undefined, other: Json | undefined): string {
  const relative = (noun: string, ours: readonly string[], theirs: readonly string[]): string => {
    if (ours.length < theirs.length && isSubsequence(ours, theirs)) return `shorter ${noun}`;
    return ours.length > theirs.length && isSubsequence(theirs, ours) ? `longer ${noun}` : noun;
  };
  if (typeof own === "string") return typeof other === "string" ? relative("text", [...own], [...other]) : "text";
  if (isArray(own)) return isArray(other) ? relative("list", keysOf(own), keysOf(other)) : "list";
  if (typeof own === "boolean") return typeof other === "boolean" ? String(own) : "boolean";
  return own === undefined ? "nothing" : typeOf(own);
}
