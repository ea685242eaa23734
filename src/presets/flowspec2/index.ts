import { defineSuite } from "../../suite/module-api.ts";
import { readCorpus } from "./corpus.ts";
import { fromCase, toCase } from "./ctk-case.ts";
import { failuresOf } from "./failures.ts";
import { ctkReport } from "./native-report.ts";
import { observe } from "./observation.ts";

/** The conformance test kit of flowspec/2. The root is a corpus's manifest, or its folder. */
export default defineSuite({
  name: "flowspec2",
  kind: "flow",
  async *cases(root, context) {
    for await (const [ctkCase, place] of readCorpus(root, context)) yield { ...toCase(ctkCase), place };
  },
  judge(testCase, answers) {
    const observation = observe(answers, testCase.turns?.length ?? 0);
    const failures = failuresOf(fromCase(testCase), observation);
    // An execution failure comes last in the report, but is the cause of the missing IR or traces before it.
    return failures.at(observation.stop ? -1 : 0)?.mismatch ?? true;
  },
  nativeReport: (cases, answers, greeting) => ctkReport(cases.map(fromCase), answers, greeting),
  isNativeReport: (text) => /"format":\s*"flowspec2\/ctk-report"/.test(text),
});
