// PostHog's contract files, as far as this suite judges them. Every object is strict, so a step or a parameter that is
// not known here is an error at its line, and never a check that is silently left out.
import * as z from "zod/mini";

const present = z.custom<unknown>((value) => value !== undefined, "is missing");
const text = z.string();
const members = z.record(text, z.unknown());
const count = z.int().check(z.minimum(0));
const positive = z.int().check(z.minimum(1));
const { optional } = z;

const step = <Name extends string, Shape extends z.core.$ZodLooseShape>(action: Name, params: Shape) =>
  z.strictObject({ action: z.literal(action), params: z.strictObject(params) });

/** A step that may leave out its parameters. */
const lax = <Name extends string, Shape extends z.core.$ZodLooseShape>(action: Name, params: Shape) =>
  z.strictObject({ action: z.literal(action), params: optional(z.partial(z.strictObject(params))) });

const event = {
  distinct_id: text,
  event: text,
  properties: optional(members),
  timestamp: optional(text),
  options: optional(
    z.partial(
      z.strictObject({
        cookieless_mode: z.boolean(),
        disable_skew_correction: z.boolean(),
        process_person_profile: z.boolean(),
        product_tour_id: text,
      }),
    ),
  ),
};

// It can give no Location, and so cannot send an SDK to another host.
const mockResponse = z.partial(
  z.strictObject({
    status_code: count,
    headers: z.strictObject({ "Retry-After": text }),
    body: text,
    v1_event_results: z.array(z.union([text, z.strictObject({ result: text, details: text })])).check(z.minLength(1)),
  }),
);

const ACTIONS = [
  step("configure_mock_responses", { responses: z.array(mockResponse) }),
  // It has no `host`: an SDK is given only the address of the case's own server.
  lax("init", {
    api_key: text,
    flush_at: positive,
    max_retries: count,
    enable_compression: z.boolean(),
    disable_geoip: z.boolean(),
    historical_migration: z.boolean(),
  }),
  step("capture", event),
  step("capture_ai", { ...event, uuid: optional(text) }),
  step("capture_multiple", { count: positive, params: z.strictObject(event) }),
  step("get_feature_flag", {
    key: text,
    distinct_id: text,
    person_properties: optional(members),
    groups: optional(members),
    group_properties: optional(members),
    disable_geoip: optional(z.boolean()),
    force_remote: z.literal(true),
  }),
  lax("flush", {}),
  step("wait", { duration_ms: count }),
] as const;

const ASSERTIONS = [
  step("assert_action_result", { field: z.enum(["success", "uuid", "value"]), expected: present }),
  lax("assert_action_result_uuid_matches_event", {}),

  step("assert_request_count", { expected: count }),
  step("assert_request_count_gte", { expected: positive }),
  lax("assert_sdk_did_not_retry", {}),
  lax("assert_final_success", { success_statuses: z.tuple([z.literal(200)]) }),
  step("assert_request_path", { expected: text }),
  step("assert_no_requests_to_paths", { paths: z.array(text).check(z.minLength(1)) }),

  step("assert_request_has_header", { header: text, expected: text }),
  step("assert_header_absent", { header: text }),
  step("assert_header_value_matches", { header: text, pattern: text }),
  step("assert_header_is_integer", { header: text, expected: count }),
  step("assert_header_is_uuid", { header: text }),
  step("assert_header_is_rfc3339", { header: text }),
  lax("assert_authorization_bearer_token", { expected: text }),

  step("assert_token_present", { expected: text }),
  step("assert_batch_format", { has_api_key_field: optional(z.literal(true)), has_batch_array: z.literal(true) }),
  lax("assert_v1_body_format", {}),
  step("assert_v1_created_at_recent", { max_age_seconds: positive }),
  step("assert_body_field", { field: text, expected: present }),
  step("assert_body_field_absent", { fields: z.array(text).check(z.minLength(1)) }),
  lax("assert_compressed_body_decompressible", {}),
  step("assert_events_in_batch_count", { expected: count, request_index: optional(z.literal(-1)) }),

  lax("assert_v1_event_format", {}),
  step("assert_event_field", { field: text, expected: present }),
  step("assert_event_has_field", { field: text }),
  step("assert_event_field_is_string", { field: text }),
  step("assert_event_field_is_rfc3339", { field: text, expected: optional(z.iso.datetime({ precision: 0 })) }),
  step("assert_event_field_not_in_properties", { field: text }),
  step("assert_uuid_format", { field: text }),
  step("assert_event_property", { property: text, exists: optional(z.literal(true)), expected: optional(present) }),
  step("assert_event_property_is_object", { property: text }),
  step("assert_event_option", { option: text, absent: optional(z.literal(true)), expected: optional(present) }),
  step("assert_event_count_with_name", { name: text, expected: count }),
  step("assert_event_property_in_named_event", { event_name: text, property: text, expected: present }),
  lax("assert_all_uuids_unique", {}),
  lax("assert_different_uuids", {}),
  lax("assert_no_duplicate_events_in_batch", {}),

  step("assert_retry_delay", { min_delay_ms: count }),
  step("assert_backoff_implemented", { min_first_delay_ms: count }),
  lax("assert_uuid_preserved_on_retry", {}),
  lax("assert_timestamp_preserved_on_retry", {}),
  lax("assert_attempt_header_increments", {}),
  lax("assert_request_id_preserved_on_retry", {}),
  lax("assert_different_request_ids", {}),
  lax("assert_request_timestamp_changes_on_retry", {}),
  lax("assert_partial_batch_retry_pruning", {}),

  step("assert_flags_request_count", { expected: count }),
  step("assert_flags_request_field", { field: text, expected: present }),
  step("assert_flags_request_query_param", { param: text, expected: text }),

  step("assert_v1_response_status", { expected: count }),
  lax("assert_v1_response_has_results_map", {}),
  step("assert_v1_response_results_count", { expected: count }),
  step("assert_v1_all_events_result", { expected_result: z.literal("ok") }),
  lax("assert_v1_retry_after_present", {}),
  lax("assert_v1_retry_after_absent", {}),
  lax("assert_v1_response_echoes_request_id", {}),
] as const;

export const STEPS = z.array(z.discriminatedUnion("action", [...ACTIONS, ...ASSERTIONS]));

const test = z.strictObject({
  name: text,
  description: optional(text),
  sdk_types: optional(z.array(z.enum(["client", "server"]))),
  requires: optional(text),
  steps: z.array(z.unknown()),
});

/** Steps are checked apart, and only those of the tests that give a case. */
export const CONTRACT_FILE = z.strictObject({
  description: optional(text),
  requires: optional(text),
  categories: z.record(text, z.strictObject({ description: optional(text), tests: z.array(test) })),
});

export type Action = z.infer<(typeof ACTIONS)[number]>;
export type Assertion = z.infer<(typeof ASSERTIONS)[number]>;
export type MockResponse = z.infer<typeof mockResponse>;
