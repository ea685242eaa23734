// What each step of a scenario adds to a case: to its `input`, or to the `expected` parts of its answer.
const typed = (type, text) => (/^string$/i.test(type) ? text : JSON.parse(text.replaceAll('\\"', '"')));
const FIELDS = { reason: "reason", "error-code": "errorCode", "flag key": "flagKey", variant: "variant" };

export const STEPS = [
  [/^an? (stable|not ready|error|fatal|stale) provider$/, (provider) => ({ input: { provider } })],
  [
    /^an? (\w+)-flag with key "(.*)" and a fallback value "(.*)"$/,
    (type, key, text) => ({ input: { type: type.toLowerCase(), key, fallback: typed(type, text) } }),
  ],
  [/^the flag was evaluated with details$/, ({ input }) => ({ input: { evaluations: input.evaluations + 1 } })],
  [
    /^the resolved details value should be "(.*)"$/,
    (text, { input }) => ({ expected: { value: { $equals: typed(input.type, text) } } }),
  ],
  [
    /^the (reason|error-code|flag key|variant) should be "(.*)"$/,
    (name, text) => ({ expected: { [FIELDS[name]]: text } }),
  ],
  [/^the provider status should be "(.*)"$/, (status) => ({ expected: { status } })],
  [/^the resolved metadata is empty$/, () => ({ expected: { metadata: { $equals: {} } } })],
  [
    /^the resolved metadata should contain$/,
    ({ rows }) => ({
      expected: { metadata: Object.fromEntries(rows.slice(1).map(([key, type, text]) => [key, typed(type, text)])) },
    }),
  ],
];
