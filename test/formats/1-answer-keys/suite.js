const turns = ["wrong", "refuse", "last"].map((input) => ({ input, expect: { custom: input } }));

export default {
  name: "echoes",
  kind: "echo",
  cases: () => [
    { id: "plain", input: "plain", expect: { custom: "plain" } },
    { id: "talk", input: "hello", turns },
  ],
  judge(testCase, [opening, ...answers]) {
    if (!testCase.turns) return opening.value === testCase.expect.custom;
    const wrong = testCase.turns.findIndex(({ expect }, at) => answers[at].value !== expect.custom);
    return wrong < 0 || { turn: wrong + 1 };
  },
};
