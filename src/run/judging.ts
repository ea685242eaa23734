// Joins the executor, the judge and the ledger.

import { homedir } from "node:os";
import type { Covering } from "../gaps/matching.ts";
import { pinsOf } from "../gaps/pins.ts";
import type { Case } from "../judge/case.ts";
import { maskedCase, maskedRequest } from "../judge/evidence/masked.ts";
import { scrubber } from "../judge/evidence/scrub.ts";
import { judgeCase, type Rules } from "../judge/judge.ts";
import type { ObservedRequest } from "../judge/script.ts";
import { secretsOf } from "../secrets/secrets.ts";
import { detailIn } from "../subject/answer.ts";
import type { InProcessSubject, Subject } from "../subject/subject.ts";
import type { Suite } from "../suite/suite.ts";
import type { Sink } from "./executor.ts";
import type { Ledger } from "./ledger.ts";

export function rulesFor(suite: Suite, subject: Subject | InProcessSubject, covering: Covering): Rules {
  const { judge, allowedSkips } = suite;
  const program = subject as Partial<Subject>;
  const secrets = secretsOf([program], suite.files);
  const scrub = scrubber([suite.root, suite.wire.resources, program.cwd ?? process.cwd()], process.cwd(), homedir());
  return { covering, pinOf: pinsOf(covering), judge, allowedSkips, redaction: { secrets, scrub } };
}

/** Judges each case as its answers arrive, so that the work overlaps the subject's. */
export const judgeInto = (ledger: Ledger, rules: Rules): Sink => ({
  answered: (testCase, attempt) => ledger.add(testCase, attempt, judgeCase(testCase, attempt, rules)),
  setAside: (testCase, why) => ledger.setAside(testCase, why),
});

/** What is shown of a case besides its result, by its id. Secrets are masked. */
export interface CaseDetails {
  caseOf(id: string): Case | undefined;
  /** Such as stderr or a traceback. */
  detailOf(id: string): string | undefined;
  /** What the server of a failing case received, without the bodies. */
  requestsOf(id: string): readonly ObservedRequest[] | undefined;
}

export function detailsIn(ledger: Ledger, { byId }: Suite, { redaction: { secrets } }: Rules): CaseDetails {
  return {
    caseOf: (id) => (byId.has(id) ? maskedCase(byId.get(id) as Case, secrets) : undefined),
    detailOf(id) {
      const detail = detailIn(ledger.answersOf(byId.get(id) as Case));
      return detail && secrets.text(detail);
    },
    requestsOf: (id) => ledger.requestsOf(byId.get(id) as Case)?.map((request) => maskedRequest(request, secrets)),
  };
}
