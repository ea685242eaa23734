// The entry point `invigil/flowspec2`. Whatever is exported here has to keep working in every later release.
export type { CtkCase } from "../../presets/flowspec2/ctk-case.ts";
export { CTK_CORPUS_FORMAT, CTK_REPORT_FORMAT, CTK_VERSION } from "../../presets/flowspec2/ctk-case.ts";
export { type CtkCorpus, type CtkReport, loadCtkCorpus, type RunCtkOptions, runCtkCorpus } from "./ctk.ts";
export type { CheckReport, Conversation, Diagnostic, Engine, FlowIr, Trace } from "./engine.ts";
