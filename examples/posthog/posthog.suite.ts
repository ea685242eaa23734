// The contract of PostHog/posthog-sdk-test-harness, for SDKs on servers. The root is a checkout of that repository.
import { basename } from "node:path";
import { type CaseDefinition, defineSuite, InvigilError, type Place } from "invigil";
import { meaningOf } from "./assertions.ts";
import { type Check, findFault } from "./checks.ts";
import { CONTRACT_FILE, STEPS } from "./format.ts";
import { type Plan, planOf } from "./plan.ts";
import { repliesOf, toAnEndpoint } from "./replies.ts";

function caseOf(plan: Plan, place: Place): Omit<CaseDefinition, "id"> {
  const meanings = plan.assertions.map((assertion) => meaningOf(assertion, plan));
  const counts = meanings.flatMap(({ count }) => (count === undefined ? [] : [{ $length: count }]));
  const patterns = [...counts, ...meanings.map(({ requests }) => requests).filter(Boolean)];
  // Whatever a test asserts, a call that has something to send must send it, and to the right place.
  if (plan.calls.some(({ action }) => action !== "flush" && action !== "wait"))
    patterns.push({ $each: toAnEndpoint(plan) });
  const flagCounts = meanings.flatMap(({ flagRequests }) => flagRequests ?? []);
  if (flagCounts.length > 1) throw new InvigilError("A test can count the requests for flags only once.", { place });
  return {
    input: { init: plan.init, calls: plan.calls },
    expect: {
      matches: { $allOf: [{ $length: plan.calls.length }, ...meanings.flatMap(({ answer }) => answer ?? [])] },
    },
    http: {
      replies: repliesOf(plan, flagCounts[0]),
      requests: patterns.length > 0 ? { $allOf: patterns } : undefined,
      quiet: plan.quiet,
    },
    data: meanings.flatMap(({ check }) => check ?? []),
  };
}

export default defineSuite({
  name: "posthog",
  kind: "calls",
  async *cases(_root, context) {
    for (const path of context.files("contracts/*_tests.yaml")) {
      const file = await context.read(path);
      const contract = context.check(file, CONTRACT_FILE);
      for (const [category, { tests }] of Object.entries(contract.categories)) {
        for (const [at, test] of tests.entries()) {
          const id = `${basename(path, "_tests.yaml")}/${category}/${test.name}`;
          if (test.sdk_types?.length && !test.sdk_types.includes("server")) {
            context.leftOut(`${id} is left out, since it is for SDKs in browsers.`);
            continue;
          }
          const where = ["categories", category, "tests", at];
          const placeOf = (step?: number): Place => file.at(step === undefined ? where : [...where, "steps", step]);
          const requires = [contract.requires, test.requires].filter((name) => name !== undefined);
          const plan = planOf(context.check(file, STEPS, [...where, "steps"]), requires, placeOf);
          yield {
            id,
            description: test.description?.trim(),
            requires,
            ...caseOf(plan, placeOf()),
            place: () => placeOf(),
          };
        }
      }
    }
  },
  judge(testCase, _answers, byOracle, requests) {
    const message = (testCase.data as Check[]).map((check) => findFault(check, requests)).find(Boolean);
    return message === undefined ? byOracle() : { message };
  },
});
