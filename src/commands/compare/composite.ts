import type { Case } from "../../judge/case.ts";
import { isBeside, isOfTexts, repeats, type SubjectDifference } from "./differences.ts";
import type { Minimal, Minimise, Shrinking } from "./minimise.ts";
import { probesOf } from "./needs.ts";

type Edits = readonly { readonly difference: SubjectDifference }[];

const areApart = (a: Edits, b: Edits): boolean =>
  a.length > 0 &&
  b.length > 0 &&
  a.every(({ difference: x }) => b.every(({ difference: y }) => !repeats(x, y) && !repeats(y, x)));

/**
 * Two bugs that edit a text side by side look like a third, which no smaller input shows. Such a minimal case has two
 * parts that each show one edit without the other. This gives their minimal cases, or else the one that it was given.
 */
export async function takenApart(whole: Minimal, shrinking: Shrinking, minimise: Minimise): Promise<Minimal[]> {
  const { subjects, differences, isValid } = shrinking;
  const wanted = whole.difference;
  if (wanted?.sides[0].gives !== "text" || !isOfTexts(wanted)) return [whole];
  const cases = probesOf(whole.testCase)
    .map(({ without }) => without)
    .filter(isValid);
  const smaller = (await subjects.ask(cases)).map((split, at) => {
    const testCase = cases[at] as Case;
    const edits = differences.of(testCase, split).filter((found) => isBeside(found, wanted) && isOfTexts(found));
    return edits.map((difference) => ({ testCase, split, after: 0, difference }));
  });
  const [distinct] = smaller.flatMap((one) => {
    const other = smaller.find((each) => areApart(one, each));
    return other ? [[...one, ...other]] : [];
  });
  if (distinct === undefined) return [whole];
  const parts: Minimal[] = [];
  for (const part of await minimise(distinct)) parts.push(...(await takenApart(part, shrinking, minimise)));
  return parts;
}
