// invigil-funora must answer seeded random inputs as the Python package does. FUNORA_SEED=N generates other inputs.
// This also covers the cooldown after a rate limit, which the format of the vectors cannot demand.
import { beforeAll, expect, test } from "vitest";
import { CAPABILITY_NAMES } from "../../../participants/funora/rules/capabilities.ts";
import { ERROR_IDS } from "../../../participants/funora/rules/errors.ts";
import { EVENT_TYPES } from "../../../participants/funora/rules/fingerprint.ts";
import { printJson } from "../../../src/json/print.ts";
import { exec } from "../../support/invigil.ts";
import { describeWith } from "../../support/needs.ts";
import { ask, OURS, reference } from "./participants.ts";
import { randomVectors } from "./random-vectors.ts";
import { specFolder } from "./spec-folder.ts";

const FIRST_SEED = Number(process.env.FUNORA_SEED ?? 1);
// The package reads a whole file again for each case, so many small folders are quicker than a large one.
const SEEDS = Array.from({ length: 8 }, (_, at) => FIRST_SEED + at);
const EACH_KIND = 50;

async function askBoth(inputs, seed = 0) {
  const { folder, cases } = specFolder(inputs);
  const [theirs, ours] = await Promise.all([ask(reference(), folder, cases), ask(OURS, folder, cases)]);
  return inputs.map(([kind, input], at) => ({ seed, kind, input, theirs: theirs[at], ours: ours[at] }));
}

/** A `detail` is prose, in Russian on one side. All else must be equal. */
const substance = ({ detail: _, ...answer }) => answer;

describeWith(["python"], "invigil-funora against the Python package", () => {
  const results = [];
  beforeAll(async () => {
    for (const seed of SEEDS) results.push(...(await askBoth(randomVectors(seed, EACH_KIND), seed)));
  });
  const computed = (kind) => results.filter((one) => one.kind === kind && one.theirs.outcome === "pass");
  const seen = (kind, read) => [...new Set(computed(kind).flatMap(({ theirs, input }) => read(theirs, input)))].sort();

  test("gives the same answers to 4,000 random vectors and scenarios", () => {
    expect(results).toHaveLength(4000);
    for (const { seed, kind, input, theirs, ours } of results) {
      expect(substance(ours), `seed ${seed}, ${kind} ${printJson(input)}`).toEqual(substance(theirs));
    }
  });

  test("most of each of the ten kinds are computed, and not merely failed by both", () => {
    const kinds = [...new Set(results.map(({ kind }) => kind))];
    expect(kinds).toHaveLength(10);
    for (const kind of kinds) expect(computed(kind).length, kind).toBeGreaterThan(280);
  });

  test("the inputs reach every refusal of the canonical form and of fingerprints", () => {
    const details = results
      .filter(({ kind }) => /^(serialize|fingerprint)/.test(kind))
      .map(({ ours }) => ours.detail ?? "");
    for (const cause of [
      "as an integer",
      "in NFC",
      "no time zone",
      "U+001F",
      "not an RFC 3339",
      "was accepted",
      "/type",
    ]) {
      expect(
        details.some((detail) => detail.includes(cause)),
        cause,
      ).toBe(true);
    }
    expect(seen("serialize_refuses", ({ value }) => value)).toEqual(["ValidationError"]);
    expect(seen("fingerprint_refuses", ({ value }) => value)).toEqual(["ValidationError"]);
    expect(seen("fingerprint", (_, { type }) => type)).toEqual([...EVENT_TYPES]);
  });

  test("the inputs reach each fate of an offered event", () => {
    const fates = seen("resume", ({ steps }, scenario) => {
      const handled = new Map();
      let restarts = 0;
      return scenario.steps.flatMap(({ restart, at_ms, key = "k", offer = [], commit = [] }, at) => {
        if (restart) restarts++;
        return offer.map((id, position) => {
          const [before, delivered] = [handled.get(`${key}/${id}`), steps[at].includes(id)];
          if (offer.indexOf(id) < position) return "twice in an offer";
          if (delivered && commit.includes(id)) handled.set(`${key}/${id}`, { at_ms, restarts });
          if (!before) return "new";
          if (!delivered) return before.restarts < restarts ? "held after a restart" : "held";
          return at_ms - before.at_ms >= scenario.ttl_ms ? "expired" : id.startsWith("f") ? "evicted" : "new";
        });
      });
    });
    expect(fates).toEqual(["evicted", "expired", "held", "held after a restart", "new", "twice in an offer"]);
  });

  test("the inputs have each class of request sent and refused, and all but monitoring wait", () => {
    const fates = seen("rate_budget", ({ sent }, { requests = [] }) => {
      let clock = 0;
      return requests.map(({ at_ms = 0, class: name = "interactive" }, at) => {
        const due = Math.max(clock, at_ms);
        clock = sent[at] ?? due;
        // A refused request may have waited first, which hides when the next one was due.
        if (sent[at - 1] === null && sent[at] !== null) return `${name} sent`;
        if (sent[at] === null) return `${name} refused`;
        return `${name} ${sent[at] > due ? "waited" : "sent"}`;
      });
    });
    const all = ["automation", "interactive", "monitoring", "poll"].flatMap((name) =>
      ["refused", "sent", "waited"].map((fate) => `${name} ${fate}`),
    );
    expect(fates).toEqual(all.filter((fate) => fate !== "monitoring waited"));
  });

  test("the inputs reach every reason code, and retries with and without a cooldown", () => {
    expect(seen("retries", ({ retry_trace }) => retry_trace.map(({ reason_code }) => reason_code))).toEqual([
      "attempts_exhausted:2",
      "attempts_exhausted:3",
      "backoff",
      "completed",
      "error_not_retryable",
      "retry_after_header",
      "verdict_provisional",
    ]);
    const cooled = ({ retry_trace, waited_ms }) =>
      waited_ms > retry_trace.reduce((sum, { delay_ms }) => sum + delay_ms, 0);
    expect(seen("retries", cooled)).toEqual([false, true]);
  });

  test("the inputs reach every decision of the governor and on capabilities", () => {
    expect(seen("outbound_governor", ({ decisions }) => decisions)).toEqual([
      "allowed",
      "cold_outreach_not_declared",
      "cold_outreach_quota",
      "messages_per_hour",
      "min_interval_per_chat",
      "no_durable_ledger",
      "unique_recipients_per_hour",
    ]);
    expect(seen("capability_decision", ({ value }) => value)).toEqual([
      "ExperimentalCapabilityError",
      "UnsupportedCapabilityError",
      "разрешено",
    ]);
    expect(seen("capability_initial", (_, { capability }) => capability)).toEqual(CAPABILITY_NAMES.toSorted());
  });

  test("knows the same capabilities, event types and errors, and treats each error alike", async () => {
    const script = `import json, funora.capabilities as c, funora.events as v, funora.errors as e
print(json.dumps([sorted(c.Capability), sorted(v.EventType), sorted(e.ERROR_BY_STABLE_ID)]))`;
    const { stdout } = await exec(reference()[0], ["-c", script]);
    expect([CAPABILITY_NAMES, EVENT_TYPES, ERROR_IDS].map((names) => names.toSorted())).toEqual(JSON.parse(stdout));
    const repeated = ERROR_IDS.map((error) => ["retries", { responses: [{ error }, { error }, { error }] }]);
    for (const { theirs, ours } of await askBoth(repeated)) expect(ours).toEqual(theirs);
  });

  test("rounds as the package does where a record's age is exactly its TTL", async () => {
    const steps = [0, 1000].map((at_ms) => ({ at_ms, offer: ["a"], commit: ["a"] }));
    const both = await askBoth([5, 0.1, 0.2].map((uptime_s) => ["resume", { ttl_ms: 1000, uptime_s, steps }]));
    for (const { theirs, ours } of both) expect(ours).toEqual(theirs);
    expect(both.map(({ theirs }) => theirs.steps[1])).toEqual([[], ["a"], []]);
  });

  test("agrees on blank names, and on a `random` above 1", async () => {
    const send = { kind: "send", chat: "", at_ms: 1, declared_cold: true };
    const both = await askBoth([
      ["outbound_governor", { events: [send, send] }],
      ["outbound_governor", { events: [send, { kind: "restart" }] }],
      ["outbound_governor", { events: [{ ...send, kind: "incoming" }, { kind: "restart" }] }],
      ["retries", { random: 1.5, responses: [{ status: 503 }, {}] }],
      ...["\u001f", "\u0085", "\ufeff"].map((account) => ["rate_budget", { requests: [{ account }] }]),
    ]);
    for (const { theirs, ours } of both) expect(substance(ours)).toEqual(substance(theirs));
    expect(both.map(({ ours }) => ours.outcome)).toEqual(["pass", "fail", "fail", "pass", "fail", "fail", "pass"]);
  });

  test("differs where the manual says that it does", async () => {
    const [concurrent, compact, negative, ...outOfRange] = await askBoth([
      ["rate_budget", { concurrent: true, requires: "a_key", requests: [{ class: "poll" }, {}] }],
      ["serialize", { $instant: "20270102T030405Z" }],
      ["retries", { responses: [{ status: 503, retry_after_ms: -5 }, {}] }],
      ["retries", { random: -1, responses: [{ status: 503 }, {}] }],
      ["rate_budget", { generate: { accounts: -1, per_account: 1, at_ms: 0, class: "poll" } }],
      ...[0.5, 2 ** 60].map((at_ms) => ["rate_budget", { requests: [{ at_ms }] }]),
    ]);
    for (const both of outOfRange)
      expect(both).toMatchObject({ theirs: { outcome: "pass" }, ours: { outcome: "fail" } });
    expect(concurrent).toMatchObject({ theirs: { outcome: "skip" }, ours: { served: [1, 0] } });
    expect(compact).toMatchObject({ theirs: { outcome: "pass" }, ours: { outcome: "fail" } });
    expect(negative).toMatchObject({ theirs: { retry_trace: [{ delay_ms: -5 }, {}] }, ours: { outcome: "fail" } });

    const { folder } = specFolder([["serialize", 1]]);
    const dangling = [{ kind: "serialize_refuses", vector: "serialize.reject[0]" }];
    expect(await ask(reference(), folder, dangling)).toMatchObject([{ outcome: "pass", value: "ValidationError" }]);
    expect(await ask(OURS, folder, dangling)).toMatchObject([{ outcome: "fail" }]);
  });
});
