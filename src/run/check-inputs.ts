import { InvigilError } from "../errors.ts";
import { printJson } from "../json/index.ts";
import { type Case, exchangeOf } from "../judge/case.ts";
import { hasVariables } from "../judge/case-variables.ts";
import type { Exchange, Request } from "../subject/request.ts";
import type { Capabilities } from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import { withReferenced } from "./plan.ts";

/** Refuses an input that is not of the transport's form. One that holds a `{{NAME}}` is checked when it is sent. */
export function checkInputs(suite: Suite, cases: Iterable<Case>, { inputMistake }: Capabilities): void {
  if (inputMistake === undefined) return;
  for (const selected of cases) {
    for (const testCase of selected.disabled === undefined ? withReferenced(suite, selected) : []) {
      for (const [turn, request] of exchangeOf(testCase).entries()) {
        const mistake = request.restart ? undefined : inputMistake(request);
        if (mistake === undefined || (hasVariables(testCase) && printJson(request.input ?? null).includes("{{")))
          continue;
        const place = testCase.place?.([...(turn > 0 ? ["turns", turn - 1] : []), "input"]);
        throw new InvigilError(`the input of case ${JSON.stringify(testCase.id)} ${mistake}`, { place });
      }
    }
  }
}

/** Returns a test of whether every one of these transports may be asked a case that was made up from the suite's own. */
export function generatedFilter(
  transports: readonly Capabilities[],
  own: readonly Case[],
): (testCase: Case) => boolean {
  const tests = Array.from(new Set(transports), ({ inputMistake, allowsGenerated, waitsLike }) => {
    const willBeAnswered = waitsLike?.(own.map(exchangeOf)) ?? (() => true);
    const isAllowed = (request: Request): boolean =>
      inputMistake?.(request) === undefined && (allowsGenerated?.(request) ?? true);
    return (exchange: Exchange) => exchange.every(isAllowed) && willBeAnswered(exchange);
  });
  return (testCase) => tests.every((allows) => allows(exchangeOf(testCase)));
}
