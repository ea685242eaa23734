// The public API. Whatever is exported here has to keep working in every later release.

export type { WholeReport as Report } from "../report/report.ts";
export { printReport } from "../report/seal.ts";
export * from "../suite/module-api.ts";
export {
  diffReports,
  type LoadedSuite,
  type LoadSuiteOptions,
  loadSuite,
  type RunOptions,
  type RunResult,
  readReport,
  run,
  runConfig,
} from "./library.ts";
