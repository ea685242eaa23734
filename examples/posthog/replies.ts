// PostHog's server as a script: first a test's own responses, and then a route for each endpoint.
import { type CaseDefinition, parseJson } from "invigil";
import type { MockResponse } from "./format.ts";
import { countCalls, type Plan } from "./plan.ts";

type Reply = NonNullable<NonNullable<CaseDefinition["http"]>["replies"]>[number];

/** The pattern for any of these paths, with or without a slash at its end. */
export const pathIn = (...paths: readonly string[]): object => ({
  $anyOf: paths.flatMap((path) => [path.replace(/\/$/, ""), path.replace(/\/?$/, "/")]),
});

const postTo = (...paths: string[]) => ({ method: "POST", path: pathIn(...paths) });
export const TO_FLAGS = postTo("/flags");
export const TO_V1 = postTo("/i/v1/analytics/events");
const TO_V0 = postTo("/batch", "/i/v0/ai/batch");

/** The pattern for a request that the test's server has an endpoint for. */
export const toAnEndpoint = ({ isV1 }: Plan): object => ({ $anyOf: [isV1 ? TO_V1 : TO_V0, TO_FLAGS] });

const NO_FLAGS = { featureFlags: {}, featureFlagPayloads: {}, errorsWhileComputingFlags: false };
const DETAILS: Readonly<Record<string, string>> = {
  retry: "not_persisted",
  drop: "invalid_event",
  limited: "person_processing_disabled",
};

export const statusOf = (response: MockResponse | undefined): number => response?.status_code ?? 200;

export const resultsOf = (response: MockResponse | undefined): { result: string; details?: string | undefined }[] =>
  (response?.v1_event_results ?? []).map((entry) =>
    typeof entry === "string" ? { result: entry, details: DETAILS[entry] } : entry,
  );

const asksForRetry = (response: MockResponse | undefined): boolean =>
  resultsOf(response).some(({ result }) => result === "retry");

/** The server of version 1 says when to come back, wherever it wants a retry. */
export function headersOf(response: MockResponse | undefined, { isV1 }: Plan): MockResponse["headers"] {
  const wantsRetry = isV1 && ([408, 500, 503, 504].includes(statusOf(response)) || asksForRetry(response));
  return response?.headers ?? (wantsRetry ? { "Retry-After": "1" } : undefined);
}

/** How many requests it takes until the server has accepted every event. */
export const attemptsOf = ({ responses }: Plan): number =>
  [...responses, undefined].findIndex((response) => statusOf(response) === 200 && !asksForRetry(response)) + 1;

/** The name under which the script saves an event's id. */
export const idName = (reply: number, event: number): string => `reply${reply}_event${event}`;

/** Takes a batch with an event for each result, and gives the results under those events' ids. */
const keyedReply = (reply: number, results: readonly object[]): Reply => ({
  when: { ...TO_V1, json: { batch: results.map((_, event) => ({ uuid: { $save: idName(reply, event) } })) } },
  json: { results: Object.fromEntries(results.map((result, event) => [`{{${idName(reply, event)}}}`, result])) },
});

function ownReply(response: MockResponse, at: number, plan: Plan): Reply {
  const [status, headers] = [statusOf(response), headersOf(response, plan)];
  if (response.v1_event_results) return { ...keyedReply(at, resultsOf(response)), headers };
  const body = response.body === undefined ? undefined : parseJson(response.body);
  if (status !== 200) return { status, headers, json: body ?? { error: `status ${status}` } };
  return { headers, json: countCalls(plan, "get_feature_flag") > 0 ? { ...NO_FLAGS, ...(body as object) } : body };
}

const isPlainSuccess = (response: MockResponse): boolean => Object.values(response).every((value) => value === 200);

/** `flagRequests` is how many there must be, if the test says so. */
export function repliesOf(plan: Plan, flagRequests: number | undefined): Reply[] {
  // The routes give a plain success, in each endpoint's own form.
  const own = plan.responses
    .slice(0, plan.responses.findLastIndex((response) => !isPlainSuccess(response)) + 1)
    .map((response, at) => ownReply(response, at, plan));
  const often = { $min: 0 };
  const captureRoutes = plan.isV1
    ? Array.from({ length: countCalls(plan, "capture") }, (_, at) => ({
        ...keyedReply(own.length + at, Array(at + 1).fill({ result: "ok" })),
        times: often,
      }))
    : [{ when: TO_V0, times: often, json: { status: 1 } }];
  const flagsRoute = { when: TO_FLAGS, json: NO_FLAGS };
  if (flagRequests === undefined) {
    // A batch of another size would get past a reply with results, and the test would never be put to the SDK.
    const counted = own.map((reply) => ({ ...reply, times: reply.when ? 1 : { $min: 0, $max: 1 } }));
    return [...counted, { ...flagsRoute, times: often }, ...captureRoutes];
  }
  const forFlags = Array.from({ length: flagRequests }, (_, at) => own[at] ?? flagsRoute);
  return [...forFlags.map((reply) => ({ ...reply, when: TO_FLAGS, times: 1 })), ...captureRoutes];
}
