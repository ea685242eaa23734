// Inputs of every kind. Times and sizes cluster at the rules' limits, where a uniform draw would seldom land.
import fc from "fast-check";
import { CAPABILITY_NAMES, STATES } from "../../../participants/funora/rules/capabilities.ts";
import { ERROR_IDS } from "../../../participants/funora/rules/errors.ts";
import { EVENT_TYPES } from "../../../participants/funora/rules/fingerprint.ts";
import { CLASSES } from "../../../participants/funora/rules/rate-budget.ts";
import { numberFrom, objectFrom } from "../../../src/json/value.ts";

const pick = fc.constantFrom;
const between = (min, max) => fc.integer({ min, max });
const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });
const weighted = (...pairs) => fc.oneof(...pairs.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const record = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true });
const around = (...limits) => fc.tuple(pick(...limits), between(-1, 1)).map(([limit, off]) => limit + off);
const EPOCH = 1_700_000_000_000;

// Every letter is in Unicode 14, which Python 3.11 normalises by. Some compose, decompose or reorder in NFC.
const LETTERS = [
  ...'abeAZ019 /"\\\n\t\b\f\r\0\u001e\u007f\u0085\u2028\ufeff\uffff\ue000\ufb01ёеЯ😀𝄞',
  ..."\u00e9\u0301\u0308\u0323\u0307\u212b\u00c5\u030a\u1100\u1161\u11a8\uac00\u0958\u{2f800}",
];
const text = list(pick(...LETTERS), 0, 5).map((letters) => letters.join(""));
const key = weighted([6, text], [1, pick("__proto__", "10", "9", "$instant", "expected")]);
const integer = fc.oneof(fc.bigInt(-(10n ** 30n), 10n ** 30n).map(String), pick("0", "-0", "7", "9007199254740993"));
const float = pick("1.0", "-0.0", "0.1", "1e2", "1E+2", "1e400", "2.5e-7").map(numberFrom);

const tree = (depth) => {
  const leaf = fc.oneof(text, integer.map(numberFrom), pick(null, true, false));
  if (depth === 0) return leaf;
  return fc.oneof(leaf, list(tree(depth - 1), 0, 3), list(fc.tuple(key, tree(depth - 1)), 0, 5).map(objectFrom));
};

const two = (min, max) => between(min, max).map((number) => String(number).padStart(2, "0"));
const instant = (zone) =>
  fc
    .tuple(
      weighted([3, between(1001, 9998)], [1, pick(1900, 1969, 2000, 2024)]),
      weighted(
        [3, fc.tuple(two(1, 12), two(1, 28)).map((parts) => parts.join("-"))],
        [2, pick("01-01", "12-31", "02-29", "04-31")],
      ),
      pick("T", "T", "t", " "),
      weighted(
        [9, fc.tuple(two(0, 23), two(0, 59), two(0, 59)).map((parts) => parts.join(":"))],
        [1, pick("23:59:60", "25:00:00")],
      ),
      fc.oneof(
        pick("", ".9999"),
        list(between(0, 9), 1, 9).map((digits) => `.${digits.join("")}`),
      ),
      zone,
    )
    .map(([year, ...rest]) => ({ $instant: `${year}-${rest.join("")}` }));
const offset = fc.tuple(pick("+", "-"), two(0, 23), two(0, 59)).map(([sign, h, m]) => `${sign}${h}:${m}`);
const zoned = instant(fc.oneof(pick("Z", "-00:00"), offset));

const twins = pick(["\u00e9", "e\u0301"], ["\u212b", "\u00c5"], ["\uac00", "\u1100\u1161"]).map(([a, b]) => ({
  [a]: 1,
  m: 2,
  [b]: 3,
}));
const buried = (value) =>
  fc.oneof(
    value,
    fc.tuple(tree(1), value),
    fc.tuple(key, value).map((member) => ({ a: [objectFrom([member])] })),
  );
const expressible = weighted([6, tree(3)], [3, zoned], [1, zoned.map((wrapped) => [wrapped])]);
const inexpressible = fc.oneof(buried(float), buried(twins), instant(pick("")));

const event = (field) =>
  record({
    account_id: field,
    type: weighted([20, pick(...EVENT_TYPES)], [1, pick("order.deleted")]),
    entity_id: field,
    entity_revision: field,
  });
const separated = fc.oneof(
  text,
  fc.tuple(text, text).map((halves) => halves.join("\u001f")),
);

const uptime = fc.oneof(
  pick(5, 604800, 0.1),
  between(1, 10 ** 9).map((ms) => ms / 1000),
);
const ids = (letters) => list(pick(...letters), 0, 5);
const flood = (count) => Array.from({ length: count }, (_, at) => `f${at}`);
const resume = pick(0, 1000, 1234, 60_000, 3_600_000).chain((ttl_ms) => {
  const pause = weighted([4, between(0, ttl_ms >> 1)], [2, pick(0)], [3, around(ttl_ms)], [1, between(-2 * ttl_ms, 0)]);
  const offer = record(
    { pause, offer: ids("abcd") },
    { commit: ids("abcde"), key: pick("k", "k", "чат", "__proto__") },
  );
  const filling = between(252, 257).map((count) => ({ pause: 0, offer: flood(count), commit: flood(count) }));
  const restart = record({ restart: record({ uptime_s: uptime }) });
  const step = weighted([20, offer], [5, restart], [1, filling], [1, pick({ pause: 0, offer: ["f0", "f1", "f2"] })]);
  return fc.tuple(uptime, weighted([30, offer], [1, restart]), list(step, 0, 24)).map(([uptime_s, first, rest]) => {
    let at_ms = EPOCH;
    const steps = [first, ...rest].map(({ pause, ...step }) => {
      at_ms += pause ?? 0;
      return step.restart ? step : { at_ms, ...step };
    });
    return { ttl_ms, uptime_s, steps };
  });
});

const trace = (pause, required, optional, longest) =>
  list(record({ pause, ...required }, optional), 1, longest).map((requests) => {
    let at_ms = 0;
    return requests.map(({ pause, ...request }) => {
      at_ms = Math.max(0, at_ms + pause);
      return at_ms === 0 ? request : { at_ms, ...request };
    });
  });
const anyClass = pick(...CLASSES);
const cost = weighted(
  [5, between(0, 6)],
  [3, between(1, 5000).map((milli) => milli / 1000)],
  [1, pick(0.1, 1e-9, 1 / 3, 31, 1e21)],
);
const account = pick("self", "a", "b", "c", "d", "аккаунт");
const requests = fc.oneof(
  trace(
    weighted([8, pick(0)], [4, between(-200, 1500)], [1, around(60_000)]),
    {},
    { class: anyClass, cost, account, action: fc.boolean() },
    60,
  ),
  // Enough to drain the host's bucket, the bucket of writes, and to see a class's share lapse.
  trace(between(0, 600), { account, cost: between(2, 5) }, { class: anyClass }, 60),
  trace(between(0, 3000), { account, action: pick(true), cost: pick(0, 0.5) }, { class: anyClass }, 110),
  // On a full budget, a cost of 59.999 waits 5000 ms, the longest allowed, and 60 a millisecond more.
  pick(59.999, 60).map((cost) => [{ cost }, {}]),
  between(54_000, 61_000).map((at_ms) =>
    [...Array(60).fill({}), { at_ms }].map((when) => ({ ...when, action: true, cost: 0 })),
  ),
  fc
    .tuple(around(60_000), anyClass)
    .map(([at_ms, name]) => [
      { class: "interactive" },
      ...[5, 4, 3, 2, 1, 0].map((left) => ({ at_ms: at_ms - left * 1000, class: name, cost: 5 })),
    ]),
);
const generate = record(
  { accounts: between(0, 20), per_account: between(0, 8), class: anyClass, at_ms: between(0, 5000) },
  { action: fc.boolean() },
);
const waits = { waits: pick(true, true, false) };
const rateBudget = weighted([6, record({ requests }, waits)], [1, record({ generate }, waits)]);

const header = { retry_after_ms: fc.oneof(between(0, 70_000), around(60_000, 300_000), pick(0, null, 10 ** 9)) };
const response = weighted(
  [
    6,
    record(
      { error: pick(...ERROR_IDS.filter((id) => id.includes("transport"))) },
      { ...header, provisional: pick(false, false, true) },
    ),
  ],
  [3, record({ error: pick(...ERROR_IDS) }, { provisional: fc.boolean() })],
  [6, record({ status: pick(429, 429, 500, 503, 599) }, header)],
  [3, record({}, { ...header, status: pick(200, 204, 302, 399, 400, 401, 403, 404, 499) })],
);
const retries = record(
  { responses: weighted([9, list(response, 3, 4)], [1, list(response, 0, 2)]) },
  {
    random: fc.oneof(
      between(0, 99_999).map((share) => share / 100_000),
      fc.double({ min: 0, max: 1, noNaN: true }),
    ),
  },
);

const HOUR = 3_600_000;
const outbound = fc.tuple(pick(2, 6, 14, 24), pick(0, 1, 1), pick(2, 40, 400)).chain(([chats, warm, calm]) => {
  const chat = between(1, chats).map((number) => `chat-${number}`);
  const pause = weighted([calm, fc.oneof(between(0, 60_000), around(1, 30_000))], [1, around(HOUR, 24 * HOUR)]);
  const send = record({ kind: pick("send"), chat, pause }, { declared_cold: pick(true, true, false) });
  const event = weighted(
    [30, send],
    [3, record({ kind: pick("incoming"), chat, pause: pick(0), skew: pick(0, 0, 5000, -HOUR) })],
    [1, record({ kind: pick("restart"), uptime })],
    [1, record({ kind: pick("set the clock"), by: pick(-25 * HOUR, -HOUR, -20_000, 20_000, HOUR) })],
  );
  return record({ script: list(event, 1, 90) }, { durable: pick(true, true, true, true, false) }).map(
    ({ script, ...scenario }) => {
      let [at_ms, monotonic] = [EPOCH, 0];
      const events = Array.from({ length: chats * warm }, (_, at) => ({
        kind: "incoming",
        chat: `chat-${at + 1}`,
        at_ms,
      }));
      for (const { pause = 0, by = 0, skew, uptime, ...event } of script) {
        at_ms += pause + by;
        monotonic = uptime === undefined ? monotonic + pause : Math.round(uptime * 1000);
        if (event.kind === "restart") events.push(event);
        if (event.kind === "incoming") events.push({ ...event, at_ms: at_ms + skew });
        if (event.kind === "send") events.push({ ...event, at_ms, monotonic_s: monotonic / 1000 });
      }
      return { ...scenario, events };
    },
  );
});

const capability = weighted([30, pick(...CAPABILITY_NAMES)], [1, pick("orders.teleport")]);

const KINDS = {
  serialize: weighted([9, expressible], [1, inexpressible]),
  serialize_refuses: weighted([1, expressible], [9, inexpressible]),
  fingerprint: weighted([9, event(text)], [1, event(separated)]),
  fingerprint_refuses: event(separated),
  resume,
  rate_budget: rateBudget,
  retries,
  outbound_governor: outbound,
  capability_decision: record({ capability, state: pick(...STATES) }, { opted_in: fc.boolean() }),
  capability_initial: record({ capability }),
};

/** `[kind, input]` pairs, as many of each kind. */
export function randomVectors(seed, numRuns) {
  return Object.entries(KINDS).flatMap(([kind, inputs], at) =>
    fc.sample(inputs, { seed: seed * 10 + at, numRuns, unbiased: true }).map((input) => [kind, input]),
  );
}
