import { resolve } from "node:path";
import { InvigilError, type Place, printPlace } from "../errors.ts";
import type { Path } from "../json/index.ts";
import { type Case, caseError, oraclesOf, type Turn, turnsOf } from "../judge/case.ts";
import { kindOf, type Oracle, referencesIn } from "../judge/oracle.ts";
import { refuseSecretIds } from "../secrets/secrets.ts";
import type { Dialect } from "../subject/subject.ts";
import { suggestion } from "../text/nearest.ts";
import { type CaseIndex, type CaseList, type DraftCase, indexOf } from "./case-list.ts";
import { checkPatterns } from "./check-patterns.ts";
import type { LeftOut } from "./left-out.ts";
import { resourcesIn } from "./source.ts";
import type { Hooks, LoadOptions, MissingPart, Settings, Suite } from "./suite.ts";

export interface Draft {
  readonly settings: Settings;
  readonly hooks?: Hooks;
  readonly dialect?: Dialect | undefined;
  readonly root: string;
  readonly cases: CaseList;
  /** The keys that say what the spec asks for, unchecked. */
  readonly requirements?: { readonly requirements?: unknown; readonly notTested?: unknown } | undefined;
  /** Each case's position by id, if reading the cases has shown that no id is repeated. */
  readonly positions?: Map<string, number> | undefined;
  /** The paths of the user's modules that verdicts rest on. They and what they import make the report's `suite.code`. */
  readonly code?: readonly string[];
  readonly missing?: readonly MissingPart[];
  readonly leftOut?: LeftOut;
  readonly warnings?: readonly string[];
  /** Where a setting is written. */
  at(path: Path): Place;
}

function refuse(testCase: DraftCase, message: string, hint?: string, path?: Path): never {
  throw caseError(testCase, message, hint, path);
}

/** Fills in the suite's defaults, in place, and runs the checks that involve several cases. */
export async function assemble(
  draft: Draft,
  options: LoadOptions & Pick<Suite, "files">,
  oracles: "required" | "optional",
): Promise<Suite> {
  const { stdout, resources, ...settings } = draft.settings;
  if (draft.cases.length === 0) {
    throw new InvigilError("the suite has no cases", {
      place: draft.at(["cases"]),
      hint: draft.hooks && `--root names the folder with its data, and is now ${draft.root}`,
    });
  }
  const { cases } = draft;
  cases.useDefaults(settings);
  const kindless = settings.kind === undefined && cases.toCheck().find(({ kind }) => kind === undefined);
  if (kindless) refuse(kindless, 'has no "kind"', "Give one to the case, or one to the suite.");
  const repeated = (later: Case, { place }: Case): never =>
    refuse(later, "has the id of an earlier one", place && `That is at ${printPlace(place())}.`);
  refuseSecretIds(cases.ids, [], options.files);
  const byId = indexOf(cases, repeated, draft.positions);
  const hasRequirements = Object.values(draft.requirements ?? {}).some((value) => value !== undefined);
  const cited = hasRequirements
    ? await (await import("./requirements/cite.ts")).citeRequirements(draft, options)
    : undefined;
  const referenced = new Set<string>();
  const features = { hasJudge: draft.hooks?.judge !== undefined };
  let normalizes = settings.compare?.normalize;
  for (const testCase of cases.toCheck()) {
    normalizes ??= testCase.compare?.normalize;
    if (!cited && testCase.covers?.length)
      refuse(testCase, 'has "covers", but the suite has no "requirements"', undefined, ["covers"]);
    const needsOracles = oracles === "required" && testCase.disabled === undefined;
    checkTurns(testCase, needsOracles);
    if (needsOracles && !features.hasJudge) checkScript(testCase);
    // Most cases of a module have nothing to check.
    if (testCase.expect?.value === undefined || testCase.tolerate || testCase.turns || testCase.http || testCase.folder)
      checkPatterns(testCase);
    for (const oracle of oraclesOf(testCase)) {
      for (const id of referencesIn(oracle)) referenced.add(checkReference(testCase, id, byId));
      const [kind, argument] = kindOf(oracle);
      const cause = kind?.prepare && (await kind.prepare(argument, features));
      if (cause) refuse(testCase, cause);
    }
  }
  const modules = normalizes ? await (await import("./normalizers.ts")).loadNormalizers(draft, options) : [];
  const code = [...(draft.code ?? []), ...modules];
  const shared =
    resources === undefined ? undefined : resourcesIn(draft.root, resources, draft.at(["resources"]), options);
  if (shared) draft.leftOut?.noteSubmodules(resolve(draft.root, resources as string));
  const leftOut = draft.leftOut?.messages() ?? [];
  return {
    ...settings,
    ...draft.hooks,
    root: draft.root,
    files: options.files,
    cases,
    byId,
    wire: { dialect: draft.dialect, stdout, resources: shared?.folder },
    resourcesDigest: shared?.digest,
    codeDigest: code.length > 0 ? (await import("./code.ts")).codeDigest(code, options) : undefined,
    referenced,
    ...cited,
    missing: draft.missing ?? [],
    leftOut,
    warnings: [...(draft.warnings ?? []), ...(cited?.warnings ?? []), ...leftOut],
  };
}

function checkTurns(testCase: Case, needsOracles: boolean): void {
  const turns = turnsOf(testCase);
  for (const [at, turn] of turns.entries()) {
    const where = at > 0 ? ` in turn ${at}` : "";
    if (turn.restart) {
      checkRestart(testCase, turns, at);
      continue;
    }
    if (turn.input !== undefined && turn.inputBase64 !== undefined) {
      refuse(testCase, `has both "input" and "inputBase64"${where}`);
    }
    if (needsOracles && turn.expect === undefined && (at > 0 || !testCase.turns)) {
      const hint = "Write one, such as expect: { value: … }, or let invigil record fill it in.";
      refuse(testCase, `has no "expect"${where}`, hint);
    }
  }
  if (testCase.turns && needsRefusal(testCase.expect)) {
    refuse(testCase, "expects its opening to be refused, so its turns could never be asked");
  }
}

/** With no `requests` there must be one for each of `replies`, so only a subject that opens no socket would pass. */
function checkScript(testCase: Case): void {
  const { http } = testCase;
  if (!http?.otherwise || http.replies?.length || http.requests !== undefined) return;
  const hint = 'Say how many may come, as in requests: { $length: { $min: 1 } }, or list the replies under "replies".';
  refuse(testCase, 'has only "otherwise", and so would allow no request', hint, ["http", "otherwise"]);
}

function checkRestart(testCase: Case, turns: readonly Turn[], at: number): void {
  const refuseAt = (turn: number, message: string, hint: string): never =>
    refuse(testCase, message, hint, ["turns", turn - 1]);
  if (Object.keys(turns[at] as Turn).length > 1)
    refuseAt(at, `has more than "restart" in turn ${at}`, "A restart is a turn of its own: { restart: true }.");
  if (at === turns.length - 1) refuseAt(at, "ends with a restart", "Add a turn that asks the new process something.");
  if (at + 2 < turns.length && needsRefusal(turns[at + 1]?.expect)) {
    const message = `expects turn ${at + 1} to be refused, so its later turns could never be asked`;
    refuseAt(at + 1, message, "The turn after a restart is an opening, and a refused opening ends a conversation.");
  }
}

const needsRefusal = (oracle: Oracle | undefined): boolean =>
  oracle?.error !== undefined || (oracle?.allOf?.some(needsRefusal) ?? false);

function checkReference(testCase: Case, id: string, byId: CaseIndex): string {
  const other = byId.get(id);
  const compared = `is compared with ${JSON.stringify(id)}`;
  if (other === undefined) refuse(testCase, `${compared}, which is not a case`, suggestion(id, [...byId.keys()]));
  if (id === testCase.id) refuse(testCase, "is compared with itself");
  if (other.disabled !== undefined && testCase.disabled === undefined)
    refuse(testCase, `${compared}, which is disabled`);
  return id;
}
