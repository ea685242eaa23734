// The conformance tests of basecamp/basecamp-sdk. The root is a checkout of that repository.
import { basename } from "node:path";
import { type CaseDefinition, defineSuite, isArray, isObject, type Json } from "invigil";
import { expectationsOf } from "./assertions.ts";
import { type MockResponse, TEST_FILE, type Test } from "./format.ts";

/** The account and the dummy token that the tests take for granted. */
const CLIENT = { accountId: "999", accessToken: "conformance-test-token" };

/** Its cases point an SDK at other hosts. */
const LEFT_OUT = "security.json";

/** One test wraps its list in an object. The API sends bare lists, so Basecamp's Go and TypeScript runners unwrap it. */
function unwrapped(body: Json | undefined): Json | undefined {
  const [only, ...others] = isObject(body) ? Object.values(body) : [];
  return isArray(only) && others.length === 0 ? only : body;
}

/**
 * Three tests send an empty name to see how the server's 422 comes out, but an SDK may refuse that without asking.
 * Basecamp's Go and TypeScript runners fill such text in, and here that is done for every SDK alike.
 */
const filledIn = (body: Test["requestBody"] = {}): Record<string, unknown> =>
  Object.fromEntries(Object.entries(body).map(([name, value]) => [name, value === "" ? "Not empty" : value]));

const hasNextPage = ({ headers }: MockResponse): boolean => headers?.Link?.includes('rel="next"') ?? false;

function caseOf(test: Test): Omit<CaseDefinition, "id"> {
  const { expect, requests } = expectationsOf(test);
  return {
    description: test.description,
    tags: test.tags,
    kind: test.operation,
    input: { ...CLIENT, ...test.configOverrides, params: test.pathParams ?? {}, body: filledIn(test.requestBody) },
    expect,
    http: {
      replies: test.mockResponses.map(({ status, headers, body, delay }) => ({
        status,
        headers,
        json: status < 300 ? unwrapped(body as Json | undefined) : body,
        delay: delay && delay / 1000,
      })),
      // A script may end on a link to a further page.
      otherwise: test.mockResponses.some(hasNextPage) ? { json: [] } : undefined,
      requests,
    },
  };
}

const slug = (name: string): string => (name.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("-");

export default defineSuite({
  name: "basecamp",
  async *cases(_root, context) {
    for (const path of context.files("conformance/tests/*.json")) {
      if (basename(path) === LEFT_OUT) {
        context.leftOut(`${path} is left out, since its cases name other hosts.`);
        continue;
      }
      const file = await context.read(path);
      for (const [at, test] of context.check(file, TEST_FILE).entries()) {
        yield { id: `${basename(path, ".json")}/${slug(test.name)}`, ...caseOf(test), place: () => file.at([at]) };
      }
    }
  },
});
