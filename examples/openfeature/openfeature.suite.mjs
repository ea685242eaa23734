// OpenFeature's Gherkin scenarios, which cite its rules by tags such as @spec-1.4.6. The root is a checkout of open-feature/spec.
import { basename, join } from "node:path";
import { AstBuilder, compile, GherkinClassicTokenMatcher, Parser } from "@cucumber/gherkin";
import { IdGenerator } from "@cucumber/messages";
import { STEPS } from "./steps.mjs";

const FOLDER = "specification/assets/gherkin";

/** The comment that ends evaluation_v2.feature cites four rules that no tag does. These test three, and `notTested` has the last. */
const IMPLIED = {
  "Provider status accessibility/stable": ["1.1.2.1", "1.7.3"],
  "Resolve values/integer-flag": ["1.3.3.1"],
  "Resolve values/float-flag": ["1.3.3.1"],
};

/** Gherkin's own compiler makes a "pickle" of each scenario, and of each row of its examples. */
function picklesIn(text, file) {
  const newId = IdGenerator.incrementing();
  return compile(new Parser(new AstBuilder(newId), new GherkinClassicTokenMatcher()).parse(text), file, newId);
}

/** A scenario that cannot be run whole is disabled, so that nothing passes by a part of its steps. */
function questionOf(steps, flags) {
  const [input, expected] = [{ evaluations: 0 }, {}];
  for (const { text, argument } of steps) {
    const [pattern, step] = STEPS.find(([each]) => each.test(text)) ?? [];
    if (step === undefined) return { disabled: `The adapters lack the step: ${text}` };
    const rows = argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value));
    const added = step(...pattern.exec(text).slice(1), { input, rows });
    Object.assign(input, added.input);
    Object.assign(expected, added.expected);
  }
  const flag = flags[input.key];
  if (flag?.contextEvaluator) return { disabled: "Its flag has a rule in CEL, which the SDKs' providers cannot read." };
  return { input: { ...input, flags: flag ? { [input.key]: flag } : {} }, expect: { matches: expected } };
}

export default {
  name: "openfeature",
  kind: "evaluate",
  requirements: [
    {
      files: "specification.json",
      read: "rules.mjs",
      each: "/{rule}",
      where: { "rule.keyword": { type: "string" } },
      id: `\${rule.number}`,
      text: `\${rule.content}`,
      level: `\${rule.keyword}`,
      section: `\${rule.section}`,
    },
  ],
  notTested: [{ requirement: "1.4.11", reason: "No scenario can see what an SDK logs." }],
  async cases(root, context) {
    const { value: flags } = await context.read(`${FOLDER}/test-flags.json`);
    const cases = context.files(`${FOLDER}/*.feature`).flatMap((file) =>
      picklesIn(context.text(file), file).map(({ name, tags, steps, location }) => {
        const question = questionOf(steps, flags);
        const title = `${name}/${question.input?.key ?? question.input?.provider ?? "scenario"}`;
        const tagged = tags.flatMap((tag) => /^@spec-(.+)/.exec(tag.name)?.[1] ?? []);
        return {
          id: `${basename(file, ".feature")}/${title}`,
          covers: [...tagged, ...(IMPLIED[title] ?? [])],
          place: () => ({ file: join(root, file), line: location.line }),
          ...question,
        };
      }),
    );
    return context.withUniqueIds(cases);
  },
};
