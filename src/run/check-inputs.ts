import { InvigilError } from "../errors.ts";
import { printJson } from "../json/index.ts";
import { type Case, exchangeOf } from "../judge/case.ts";
import { hasVariables } from "../judge/case-variables.ts";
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

/** Whether every one of these transports may be asked a case that `compare` has made up. */
export const allowsGenerated = (transports: readonly Capabilities[], testCase: Case): boolean =>
  transports.every((transport) =>
    exchangeOf(testCase).every(
      (request) => transport.inputMistake?.(request) === undefined && (transport.allowsGenerated?.(request) ?? true),
    ),
  );
