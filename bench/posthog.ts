// PostHog's contract, whose waits add up to 252 s: with `concurrency`, they should overlap under either `serve`.
import assert from "node:assert/strict";
import { join } from "node:path";
import { installPackages } from "../scripts/npm-example.ts";
import { pythonEnv } from "../scripts/python-env.ts";
import { type Figure, inProject, invigilRun, type Job, lastReport, ratio, secondsFor } from "./measure.ts";

// No test waits longer or is retried more often. Were another case slower, the true ratio would only be smaller.
const SLOWEST = "capture_analytics_v1/retry_behavior/max_retries_respected";
const QUICKEST = "feature_flags/request_lifecycle/no_flags_request_on_init_alone";

export function posthog(corpora: string): Figure[] {
  const example = (file: string): string => inProject(`examples/posthog/${file}`);
  installPackages(example("."));
  const subjects = [
    { name: "python", adapter: ["--python", pythonEnv(example("requirements.txt")), example("adapter.py")] },
    { name: "node", adapter: [example("adapter.mjs")] },
  ];
  return subjects.map(({ name, adapter }) => {
    const job = (...options: string[]): Job => ({
      command: invigilRun(
        example("posthog.suite.ts"),
        ...["--root", join(corpora, "posthog"), "--gaps", example(`${name}.gaps.yaml`), "--timeout", "30", ...options],
        ...["--", process.execPath, inProject("dist/invigil.cjs"), "serve", ...adapter],
      ),
    });
    // The quickest case stands for the start-up, which is no part of the slowest.
    const slowest = secondsFor(job("--case", SLOWEST)) - secondsFor(job("--case", QUICKEST));
    const whole = secondsFor(job());
    assert.ok(lastReport().counts.pass >= 140);
    return ratio(`PostHog's ${name} SDK, beside its slowest case`, whole, slowest);
  });
}
