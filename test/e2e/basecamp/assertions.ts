// What each of Basecamp's assertions means: an oracle for the answer, or a pattern over the list of requests.
import type { CaseDefinition } from "invigil";
import type { Assertion, Test } from "./format.ts";

type Meaning = { readonly answer: NonNullable<CaseDefinition["expect"]> } | { readonly requests: unknown };

const SUCCEEDS: Meaning = { answer: { matches: { $type: "object" } } };

/** The pattern for a value that has `expected` at this path. */
const having = (path: readonly string[], expected: unknown): Record<string, unknown> =>
  path.reduceRight<Record<string, unknown>>((inner, name) => ({ [name.replace(/^\$/, "$$$$")]: inner }), {
    $equals: expected,
  });

const firstRequest = (pattern: unknown): Meaning => ({ requests: { $firstItems: [pattern] } });

function meaningOf(assertion: Assertion, { tags }: Test): Meaning {
  switch (assertion.type) {
    case "noError":
      return SUCCEEDS;
    case "statusCode":
      // The SDKs tell a status only in an error.
      return assertion.expected < 400 ? SUCCEEDS : { answer: { error: { data: { httpStatus: assertion.expected } } } };
    case "errorCode":
      return { answer: { error: assertion.expected } };
    case "errorField":
      return { answer: { error: having(["data", assertion.path], assertion.expected) } };
    case "responseBody":
      return { answer: { matches: having(["body", ...assertion.path.split(".")], assertion.expected) } };
    case "responseMeta":
      return { answer: { matches: having(["meta", assertion.path], assertion.expected) } };
    case "requestCount": {
      // Such a case counts only the first page, and an SDK that pages by itself goes on to the next.
      const isLowerBound = tags?.includes("link-header");
      return { requests: { $length: isLowerBound ? { $min: assertion.expected } : assertion.expected } };
    }
    case "requestPath":
      return firstRequest({ path: assertion.expected });
    case "headerPresent":
      return firstRequest({ headers: { [assertion.path]: { $regex: "." } } });
    case "headerInjected":
      return firstRequest({ headers: { [assertion.path]: assertion.expected } });
    case "delayBetweenRequests":
      return { requests: { $each: { waited: { $anyOf: [{ $absent: true }, { $min: assertion.min / 1000 }] } } } };
  }
}

/** Whatever a case asserts, each request is for the case's own operation. */
function route({ method, path, pathParams = {} }: Test): unknown {
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) => String(pathParams[name]));
  return { $each: { method, path: { $contains: filled } } };
}

/** A test's assertions, as a case's `expect` and its script's `requests`. */
export function expectationsOf(test: Test): { expect: CaseDefinition["expect"]; requests: unknown } {
  const meanings = test.assertions.map((assertion) => meaningOf(assertion, test));
  const oracles = [...new Set(meanings)].flatMap((meaning) => ("answer" in meaning ? [meaning.answer] : []));
  const patterns = meanings.flatMap((meaning) => ("requests" in meaning ? [meaning.requests] : []));
  // Basecamp's runners count requests only where a test says so, and let replies go unused.
  if (!test.assertions.some(({ type }) => type === "requestCount")) patterns.push({ $length: { $min: 1 } });
  return {
    expect: oracles.length > 1 ? { allOf: oracles } : (oracles[0] ?? { any: true }),
    requests: { $allOf: [route(test), ...patterns] },
  };
}
