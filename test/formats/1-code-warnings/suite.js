import { isRefusal } from "./rule.js";

export default {
  name: "refusals",
  kind: "parse",
  cases: () => [{ id: "empty", input: "", expect: { custom: "refused" } }],
  judge: (_, [answer]) => isRefusal(answer),
};
