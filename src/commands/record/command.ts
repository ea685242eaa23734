import { existsSync } from "node:fs";
import { InvigilError } from "../../errors.ts";
import { isModule } from "../../files/read.ts";
import { type Project, selectsCases } from "../../project/project.ts";
import type { ProjectSubject } from "../../project/subjects.ts";
import { sourceOf } from "../../project/suites.ts";
import type { SelectOptions } from "../../select/select.ts";
import { type Recording, type RecordSettings, record } from "./record.ts";

export type RecordRequest = Pick<RecordSettings, "update" | "anyError" | "inputs" | "kind">;

/** Records the project's one subject into a suite file. */
export async function recordInto(project: Project, file: string, request: RecordRequest): Promise<Recording> {
  await refuseUnlessFile(file, request, project.options);
  const [only, ...others] = (await project.subjects()) as [ProjectSubject, ...ProjectSubject[]];
  if (others.length > 0) {
    const hint = `The config has ${[only, ...others].map(({ entry }) => entry.name).join(", ")}.`;
    throw new InvigilError("record needs one subject: add --subject NAME", { hint });
  }
  // --failed goes by the suite's name, which only loading it tells.
  const selection = project.options.failed === undefined ? {} : (await project.suite(file, "optional")).selection;
  await only.build();
  const progress = project.listener.progress?.(file);
  const settings = { ...request, ...project.options, ...selection, ...only.options, onProgress: progress?.update };
  const recording = await record(file, only.subject, settings).finally(progress?.clear);
  if (recording.written.length > 0) project.files.save(recording.editor);
  return recording;
}

async function refuseUnlessFile(file: string, { inputs, kind }: RecordRequest, wanted: SelectOptions): Promise<void> {
  if (inputs !== undefined && (selectsCases(wanted) || wanted.shard)) {
    throw new InvigilError("--inputs cannot be combined with a selection of cases, which would leave the new ones out");
  }
  if (kind !== undefined && inputs === undefined) throw new InvigilError("--kind is for the cases of --inputs");
  const isNew = inputs !== undefined && !existsSync(file) && /\.\w+$/.test(file);
  const source = isNew ? file : await sourceOf(file);
  if (typeof source === "string" && !isModule(source)) return;
  const hint = "Record into a suite file. --inputs FILE.jsonl starts one.";
  throw new InvigilError(`${file} makes its cases with code, so there is no text to write an oracle into`, { hint });
}
