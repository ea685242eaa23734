import type { Json } from "../json/index.ts";
import { type Case, caseError, type Turn, turnsOf } from "../judge/case.ts";
import { givenNames, hasVariables } from "../judge/case-variables.ts";
import { kindOf, type Oracle } from "../judge/oracle.ts";
import { type Checked, checkNames, checkPattern, inside } from "../judge/patterns/check.ts";
import { savedByRoutes } from "../judge/routes.ts";
import { checkReplies, requestShape } from "./check-script.ts";

/** Refuses, at its line, a malformed pattern or a `{{NAME}}` that would have no value. */
export function checkPatterns(testCase: Case): void {
  const { http } = testCase;
  const site: Checked = {
    path: [],
    names: hasVariables(testCase) ? new Set(givenNames(testCase)) : undefined,
    refuse(path, message, hint) {
      throw caseError(testCase, message, hint, path);
    },
  };
  if (http) checkReplies(testCase, inside(site, "http"));
  // No request comes before the opening.
  checkNames(testCase.input, inside(site, "input"));
  for (const name of savedByRoutes(http)) site.names?.add(name);
  for (const [at, turn] of turnsOf(testCase).entries())
    checkTurn(turn, at === 0 ? site : inside(site, "turns", at - 1));
  if (http?.requests !== undefined)
    checkPattern(http.requests, { items: requestShape(testCase) }, inside(site, "http", "requests"));
}

function checkTurn({ input, expect, tolerate }: Turn, site: Checked): void {
  checkNames(input, inside(site, "input"));
  if (expect) checkOracle(expect, inside(site, "expect"));
  if (tolerate) checkOracle(tolerate, { ...inside(site, "tolerate"), under: "tolerate" });
}

function checkOracle(oracle: Oracle, parent: Checked): void {
  const [kind, argument] = kindOf(oracle);
  const site = inside(parent, Object.keys(oracle)[0] as string);
  const shape = kind?.patternOver?.(argument);
  if (shape) checkPattern(argument as Json, shape, site);
  else if (kind?.parts) {
    const under = oracle.anyOf ? "anyOf" : site.under;
    for (const [at, part] of kind.parts(argument).entries()) checkOracle(part, { ...inside(site, at), under });
  } else if (!kind?.references) checkNames(argument as Json, site);
}
