// Basecamp's test files, as far as this suite judges them. Every object is strict, so an assertion or a setting that is
// not known here is an error at its line, and never a check that is silently left out.
import * as z from "zod/mini";

const present = z.custom<unknown>((value) => value !== undefined, "is missing");
const members = z.record(z.string(), z.unknown());
const count = z.int().check(z.minimum(0));

const assertion = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("noError") }),
  z.strictObject({ type: z.literal("statusCode"), expected: count }),
  z.strictObject({ type: z.literal("errorCode"), expected: z.string() }),
  z.strictObject({
    type: z.literal("errorField"),
    path: z.enum(["httpStatus", "retryable", "requestId"]),
    expected: present,
  }),
  z.strictObject({ type: z.literal("responseBody"), path: z.string(), expected: present }),
  z.strictObject({ type: z.literal("responseMeta"), path: z.enum(["totalCount", "truncated"]), expected: present }),
  z.strictObject({ type: z.literal("requestCount"), expected: z.int().check(z.minimum(1)) }),
  z.strictObject({ type: z.literal("requestPath"), expected: z.string() }),
  z.strictObject({ type: z.literal("headerPresent"), path: z.string() }),
  z.strictObject({ type: z.literal("headerInjected"), path: z.string(), expected: z.string() }),
  z.strictObject({ type: z.literal("delayBetweenRequests"), min: count }),
]);

/** A target is relative if it takes on the origin of whichever base it is resolved against. */
const isOnServer = (target: string): boolean =>
  ["http://a.invalid", "https://b.invalid"].every(
    (base) => URL.canParse(target, base) && new URL(target, base).origin === base,
  );

/** An SDK may follow these two headers, so they must lead back to the case's own server. */
function staysOnServer([name, value]: [string, string]): boolean {
  if (/^location$/i.test(name)) return isOnServer(value);
  return !/^link$/i.test(name) || [...value.matchAll(/<([^>]*)>/g)].every(([, target = ""]) => isOnServer(target));
}

const mockResponse = z.strictObject({
  status: count,
  headers: z.optional(
    z
      .record(z.string(), z.string())
      .check(z.refine((headers) => Object.entries(headers).every(staysOnServer), "must not lead to another host")),
  ),
  body: z.optional(z.unknown()),
  delay: z.optional(count),
});

const test = z.strictObject({
  name: z.string(),
  description: z.optional(z.string()),
  tags: z.optional(z.array(z.string())),
  operation: z.string(),
  method: z.string(),
  path: z.string(),
  pathParams: z.optional(members),
  requestBody: z.optional(members),
  configOverrides: z.optional(z.strictObject({ maxPages: z.optional(count), maxItems: z.optional(count) })),
  mockResponses: z.array(mockResponse),
  assertions: z.array(assertion).check(z.minLength(1)),
});

export const TEST_FILE = z.array(test);

export type Assertion = z.infer<typeof assertion>;
export type MockResponse = z.infer<typeof mockResponse>;
export type Test = z.infer<typeof test>;
