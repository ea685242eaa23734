// PostHog's Node.js SDK as an Invigil subject.
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "invigil/adapter";
import { PostHog } from "posthog-node";
import manifest from "./package.json" with { type: "json" };

// The SDK takes an event's options as these properties.
const OPTIONS = {
  cookieless_mode: "$cookieless_mode",
  disable_skew_correction: "$ignore_sent_at",
  process_person_profile: "$process_person_profile",
  product_tour_id: "$product_tour_id",
};

const message = ({ distinct_id, event, properties, options = {}, timestamp, uuid }) => ({
  distinctId: distinct_id,
  event,
  properties: {
    ...properties,
    ...Object.fromEntries(Object.entries(options).map(([name, value]) => [OPTIONS[name], value])),
  },
  timestamp: timestamp && new Date(timestamp),
  uuid,
});

const CALLS = {
  capture: (sdk, given) => sdk.capture(message(given)),
  capture_ai: (sdk, given) => sdk.captureAi(message(given)),
  get_feature_flag: (sdk, given) =>
    sdk.getFeatureFlag(given.key, given.distinct_id, {
      personProperties: given.person_properties,
      groups: given.groups,
      groupProperties: given.group_properties,
      disableGeoip: given.disable_geoip,
    }),
  // It rejects when the server refuses a batch, which the contract leaves free.
  flush: (sdk) =>
    sdk.flush().catch((error) => {
      if (error.name !== "PostHogFetchHttpError") throw error;
    }),
  wait: (_sdk, given) => sleep(given.duration_ms),
};

/** Gives what each call returned. The client lives on, so that the server sees what it sends later. */
async function run({ init, calls }, { url }) {
  // Left to itself, the SDK would ask the real service.
  if (!url) throw new Error("the case has no scripted server");
  // There is no option for this. The constructor reads the variable at once, so other cases cannot come between.
  process.env.POSTHOG_CAPTURE_MODE = init.capture_mode;
  const sdk = new PostHog(init.api_key, {
    host: url,
    flushAt: init.flush_at,
    flushInterval: init.flush_interval_ms,
    fetchRetryCount: init.max_retries,
    // The default is 3 s, as is the contract's Retry-After, which would then seem to be obeyed whether it is read or not.
    fetchRetryDelay: 250,
    disableCompression: init.compression === "none",
    disableGeoip: init.disable_geoip,
    historicalMigration: init.historical_migration,
  });
  const results = [];
  for (const call of calls) results.push((await CALLS[call.action](sdk, call)) ?? null);
  return results;
}

serve({
  name: "node",
  version: manifest.dependencies["posthog-node"],
  features: ["capture_v0", "capture_v1", "capture_ai_v0", "encoding_gzip"],
  numbers: "native",
  concurrency: 32,
  kinds: { calls: run },
});
