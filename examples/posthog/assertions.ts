// What each of PostHog's assertions means. Most are a pattern over the list of requests.
import { InvigilError } from "invigil";
import { regexes } from "zod/mini";
import type { Check } from "./checks.ts";
import { countCalls, type Plan } from "./plan.ts";
import { attemptsOf, headersOf, idName, pathIn, resultsOf, statusOf, TO_FLAGS, TO_V1 } from "./replies.ts";

export interface Meaning {
  /** A pattern over the list of what the calls returned. */
  readonly answer?: unknown;
  readonly requests?: unknown;
  /** A pattern for the number of all requests. */
  readonly count?: unknown;
  /** How many replies await a request for flags. Each must be used, and no more requests may come. */
  readonly flagRequests?: number;
  readonly check?: Check;
}

const PRESENT = { $not: { $absent: true } };
const ABSENT = { $absent: true };
const UUID = { $regex: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$" };
const DATE_AND_TIME = String.raw`${regexes.date.source.slice(1, -1)}T([01]\d|2[0-3]):[0-5]\d:[0-5]\d`;

/** An RFC 3339 time in UTC: this one, however it is spelt, or any. */
const utc = (time?: string): object => ({
  $regex: String.raw`^${time ? String.raw`${time.slice(0, -1)}(\.0+)?` : String.raw`${DATE_AND_TIME}(\.\d+)?`}(Z|\+00:00)$`,
});

/** The pattern for a value whose part at this path matches `pattern`. */
const having = (path: readonly string[], pattern: unknown): unknown =>
  path.reduceRight((inner, name) => ({ [name.replace(/^\$/, "$$$$")]: inner }), pattern);

const is = ($equals: unknown): unknown => ($equals === undefined ? PRESENT : { $equals });
const lacking = (member: string, name: string): unknown =>
  having([member], { $anyOf: [ABSENT, having([name], ABSENT)] });
const first = (...requests: unknown[]): Meaning => ({ requests: { $firstItems: requests } });
const header = (name: string, pattern: unknown): object => ({ headers: { [name]: pattern } });
const batch = (pattern: unknown): object => ({ json: { batch: pattern } });
const firstEvent = (pattern: unknown): Meaning => first(batch({ $firstItems: [pattern] }));
const everyEvent = (pattern: unknown): Meaning => first(batch({ $each: pattern }));

function changes(name: string): Meaning {
  const text = { $regex: "." };
  return first(header(name, { ...text, $save: "earlier" }), header(name, { ...text, $not: "{{earlier}}" }));
}

export function meaningOf({ assertion, after, place }: Plan["assertions"][number], plan: Plan): Meaning {
  const refuse = (why: string): never => {
    throw new InvigilError(`${assertion.action} ${why}.`, { place });
  };
  const events = countCalls(plan, "capture");
  const [response] = plan.responses;

  function returned(pattern: unknown): Meaning {
    const at = plan.calls
      .slice(0, after + 1)
      .findLastIndex(({ action }) => /^(capture_ai|get_feature_flag)$/.test(action));
    if (at < 0) refuse("follows no call that has a result");
    return { answer: { $firstItems: [...Array(at).fill(PRESENT), pattern] } };
  }

  function keptOnRetry(field: string): Meaning {
    const names = Array.from({ length: events }, (_, at) => `${field}${at}`);
    return first(
      batch(names.map((name) => ({ [field]: { $save: name } }))),
      batch(names.map((name) => ({ [field]: `{{${name}}}` }))),
    );
  }

  /** Such an assertion is about the server's first reply. Of the SDK it asks only for a batch to reply to. */
  function ofOwnReply(holds: boolean, size: unknown = { $min: 1 }): Meaning {
    if (!holds || !plan.isV1) refuse("does not hold of the test's own first response");
    return first({ ...TO_V1, ...batch({ $length: size, $each: { uuid: PRESENT } }) });
  }
  const hasResults = statusOf(response) === 200 && response?.body === undefined;

  switch (assertion.action) {
    case "assert_action_result":
      // A call that does not succeed throws, and the case then has no answer.
      if (assertion.params.field !== "success") return returned(is(assertion.params.expected));
      return assertion.params.expected === true ? returned(PRESENT) : refuse("can only expect success");
    case "assert_action_result_uuid_matches_event":
      return { ...returned({ $type: "string", $save: "returned" }), ...firstEvent({ uuid: "{{returned}}" }) };

    case "assert_request_count":
      return { count: assertion.params.expected };
    case "assert_request_count_gte":
      return { count: { $min: assertion.params.expected } };
    case "assert_sdk_did_not_retry":
      return { requests: [{ $not: TO_FLAGS }] };
    case "assert_final_success":
      return { count: { $min: attemptsOf(plan) } };
    case "assert_request_path":
      return { requests: { $each: { path: pathIn(assertion.params.expected) } } };
    case "assert_no_requests_to_paths":
      return { requests: { $not: { $contains: { path: pathIn(...assertion.params.paths) } } } };

    case "assert_request_has_header":
      return { requests: { $contains: header(assertion.params.header, assertion.params.expected) } };
    case "assert_header_absent":
      return first(header(assertion.params.header, ABSENT));
    case "assert_header_value_matches":
      return first(header(assertion.params.header, { $regex: `^(?:${assertion.params.pattern})` }));
    case "assert_header_is_integer":
      return first(header(assertion.params.header, assertion.params.expected));
    case "assert_header_is_uuid":
      return first(header(assertion.params.header, UUID));
    case "assert_header_is_rfc3339":
      return first(header(assertion.params.header, utc()));
    case "assert_authorization_bearer_token": {
      const token = assertion.params?.expected;
      return first(
        header("authorization", token === undefined ? { $regex: String.raw`^Bearer \S` } : `Bearer ${token}`),
      );
    }

    case "assert_token_present": {
      const token = assertion.params.expected;
      return first({ json: { $anyOf: [{ api_key: token }, { token }, { batch: { $contains: { token } } }] } });
    }
    case "assert_batch_format":
      return first({
        json: { batch: { $type: "array" }, ...(assertion.params.has_api_key_field && { api_key: PRESENT }) },
      });
    case "assert_v1_body_format":
      return first({ json: { created_at: utc(), batch: { $type: "array", $length: { $min: 1 } } } });
    case "assert_v1_created_at_recent":
      return {
        ...first({ ...header("posthog-request-timestamp", utc()), json: { created_at: utc() } }),
        check: { check: "created recently", seconds: assertion.params.max_age_seconds },
      };
    case "assert_body_field":
      return first(having(["json", assertion.params.field], is(assertion.params.expected)));
    case "assert_body_field_absent":
      return first({ json: { $allOf: assertion.params.fields.map((field) => having([field], ABSENT)) } });
    case "assert_compressed_body_decompressible":
      return first({ ...header("content-encoding", PRESENT), ...batch({ $each: { $type: "object" } }) });
    case "assert_events_in_batch_count": {
      const sized = batch({ $type: "array", $length: assertion.params.expected });
      if (assertion.params.request_index === undefined) return first(sized);
      return { requests: [...Array(attemptsOf(plan) - 1).fill({}), sized] };
    }

    case "assert_v1_event_format":
      return everyEvent({ event: PRESENT, uuid: PRESENT, distinct_id: PRESENT, timestamp: PRESENT });
    case "assert_event_field":
      return firstEvent(having([assertion.params.field], is(assertion.params.expected)));
    case "assert_event_has_field":
      return firstEvent(having([assertion.params.field], PRESENT));
    case "assert_event_field_is_string":
      return firstEvent(having([assertion.params.field], { $type: "string" }));
    case "assert_event_field_is_rfc3339":
      return everyEvent(having([assertion.params.field], utc(assertion.params.expected)));
    case "assert_event_field_not_in_properties":
      return firstEvent({
        $allOf: [having([assertion.params.field], PRESENT), lacking("properties", assertion.params.field)],
      });
    case "assert_uuid_format":
      return firstEvent(having([assertion.params.field], UUID));
    case "assert_event_property":
      return firstEvent(having(["properties", assertion.params.property], is(assertion.params.expected)));
    case "assert_event_property_is_object":
      return firstEvent(having(["properties", assertion.params.property], { $type: "object" }));
    case "assert_event_option": {
      const { option, absent, expected } = assertion.params;
      return firstEvent(absent ? lacking("options", option) : having(["options", option], is(expected)));
    }
    case "assert_event_count_with_name":
      return { check: { check: "events named", name: assertion.params.name, count: assertion.params.expected } };
    case "assert_event_property_in_named_event": {
      const { event_name: event, property, expected } = assertion.params;
      return { requests: { $contains: batch({ $contains: { event, properties: having([property], is(expected)) } }) } };
    }
    case "assert_all_uuids_unique":
    case "assert_different_uuids":
      return { check: { check: "ids differ", within: "the case", atLeast: events } };
    case "assert_no_duplicate_events_in_batch":
      return { check: { check: "ids differ", within: "a batch", atLeast: events } };

    case "assert_retry_delay":
      return first({}, { waited: { $min: assertion.params.min_delay_ms / 1000 } });
    case "assert_backoff_implemented":
      return first({}, { waited: { $min: assertion.params.min_first_delay_ms / 1000 } });
    case "assert_uuid_preserved_on_retry":
      return keptOnRetry("uuid");
    case "assert_timestamp_preserved_on_retry":
      return keptOnRetry("timestamp");
    case "assert_attempt_header_increments":
      return { requests: Array.from({ length: attemptsOf(plan) }, (_, at) => header("posthog-attempt", at + 1)) };
    case "assert_request_id_preserved_on_retry": {
      const id = (pattern: unknown): object => header("posthog-request-id", pattern);
      return {
        requests: { $allOf: [{ $firstItems: [id({ $regex: ".", $save: "id" }), {}] }, { $each: id("{{id}}") }] },
      };
    }
    case "assert_different_request_ids":
      return changes("posthog-request-id");
    case "assert_request_timestamp_changes_on_retry":
      return changes("posthog-request-timestamp");
    case "assert_partial_batch_retry_pruning": {
      const parts = resultsOf(response).map(({ result }, at) => {
        const isSent = { $contains: { uuid: `{{${idName(0, at)}}}` } };
        return result === "retry" ? isSent : { $not: isSent };
      });
      if (parts.length === 0) refuse("needs a first response with v1_event_results");
      return first(batch({ $length: parts.length }), batch({ $allOf: parts }));
    }

    case "assert_flags_request_count":
      if (assertion.params.expected === 0) return { requests: { $not: { $contains: TO_FLAGS } } };
      return { flagRequests: assertion.params.expected };
    case "assert_flags_request_field": {
      const { field, expected } = assertion.params;
      const json = having(field.split("."), is(expected));
      const underOldName = { token: ABSENT, api_key: is(expected) };
      return first({ ...TO_FLAGS, json: field === "token" ? { $anyOf: [json, underOldName] } : json });
    }
    case "assert_flags_request_query_param":
      return first({ ...TO_FLAGS, query: { [assertion.params.param]: assertion.params.expected } });

    case "assert_v1_response_status":
      return ofOwnReply(statusOf(response) === assertion.params.expected);
    case "assert_v1_response_has_results_map":
      return ofOwnReply(hasResults);
    case "assert_v1_response_results_count":
      return {
        ...ofOwnReply(hasResults, assertion.params.expected),
        check: { check: "ids differ", within: "a batch", atLeast: assertion.params.expected },
      };
    case "assert_v1_all_events_result":
      return ofOwnReply(hasResults && resultsOf(response).every(({ result }) => result === "ok"));
    case "assert_v1_retry_after_present":
      return ofOwnReply(headersOf(response, plan) !== undefined);
    case "assert_v1_retry_after_absent":
      return ofOwnReply(headersOf(response, plan) === undefined);
    case "assert_v1_response_echoes_request_id":
      return first({ ...TO_V1, ...header("posthog-request-id", { $regex: "." }) });
  }
}
