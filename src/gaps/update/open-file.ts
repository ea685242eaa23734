import type { ReadOptions } from "../../documents/document.ts";
import { Editor } from "../../documents/edit/editor.ts";
import { GAPS_FORMAT, type GapsFile, gapsIn, optionsFor } from "../file.ts";

/** A gaps file during an update. Its gaps and pins are as it was opened. */
export interface OpenFile extends GapsFile {
  readonly editor: Editor;
  /** Other subjects read it too, so one subject's results must not change it. */
  readonly isShared: boolean;
  /** The `suite` that new entries get, where the file serves several. */
  readonly scope: string | undefined;
}

export async function openFile(
  path: string,
  suite: string,
  options: ReadOptions & { readonly isShared: boolean; readonly severalSuites: boolean },
): Promise<OpenFile> {
  // With a width of 0 each id gets a line, which version control merges best.
  const editor = await Editor.open(path, { format: GAPS_FORMAT, gaps: [] }, { ...optionsFor(path, options), width: 0 });
  const file = gapsIn(editor.document());
  const scope = options.severalSuites || file.gaps.some((gap) => gap.suite) ? suite : undefined;
  return { ...file, editor, isShared: options.isShared, scope };
}
