// OpenFeature's Node.js SDK, with its own in-memory provider.
import { createRequire } from "node:module";
import { InMemoryProvider, OpenFeature, ProviderEvents, ProviderFatalError } from "@openfeature/server-sdk";
import { serve } from "invigil/adapter";

const METHODS = { boolean: "Boolean", string: "String", integer: "Number", float: "Number", object: "Object" };
const INITIALIZE = {
  "not ready": () => new Promise(() => {}),
  error: () => Promise.reject(new Error("on purpose")),
  fatal: () => Promise.reject(new ProviderFatalError("on purpose")),
};

async function clientWith(state, flags) {
  const provider = Object.assign(new InMemoryProvider(flags), { initialize: INITIALIZE[state] });
  // The client's status tells how the provider's start ended.
  const started = OpenFeature.setProviderAndWait(provider).catch(() => {});
  if (state !== "not ready") await started;
  if (state === "stale") provider.events.emit(ProviderEvents.Stale);
  return OpenFeature.getClient();
}

async function evaluate({ provider, flags, type, key, fallback, evaluations }) {
  const client = await clientWith(provider, flags);
  let details = {};
  for (let n = 0; n < evaluations; n++) details = await client[`get${METHODS[type]}Details`](key, fallback);
  const { flagMetadata: metadata, ...rest } = details;
  return { ...rest, metadata, status: client.providerStatus };
}

const { dependencies } = createRequire(import.meta.url)("./package.json");
serve({ name: "javascript", version: dependencies["@openfeature/server-sdk"], numbers: "native", kinds: { evaluate } });
