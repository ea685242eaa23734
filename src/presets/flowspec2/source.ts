import { realpathSync, statSync } from "node:fs";
import { extname, isAbsolute, relative, sep } from "node:path";
import type { Document, Json, JsonObject, Path } from "../../suite/module-api.ts";
import {
  InvigilError,
  isArray,
  isObject,
  parsePointer,
  printPointer,
  valueAt,
  withValueAt,
} from "../../suite/module-api.ts";
import type { FlowSource } from "./manifest.ts";
import { unreadable, unwritable } from "./python-json.ts";

export interface Fixtures {
  /** The real path of the manifest's folder. */
  readonly root: string;
  read(file: string): Promise<Document>;
}

type Refuse = (path: Path, message: string) => never;

export function refuseAt(document: Document, path: Path, message: string): never {
  throw new InvigilError(message, { place: document.at(path) });
}

/** The flow that a case's `source` describes. Paths given to `refuse` are relative to that `source`. */
export async function resolveSource(source: FlowSource, { root, read }: Fixtures, refuse: Refuse): Promise<JsonObject> {
  const stepsOf = (pointer: string, at: Path): string[] =>
    parsePointer(pointer) ?? refuse(at, `in the pointer ${JSON.stringify(pointer)}, "~" must be followed by 0 or 1`);

  const fixture = await read(fixturePath(source.path, root, (message) => refuse(["path"], message)));
  const steps = stepsOf(source.pointer, ["pointer"]);
  const selected = valueAt(fixture.value, steps);
  if (!isObject(selected)) {
    const found = selected === undefined ? "nothing" : "no object";
    return refuse(["pointer"], `${source.path} has ${found} at ${JSON.stringify(source.pointer)}`);
  }
  const invalid = unwritable(selected);
  if (invalid) refuseAt(fixture, [...steps, ...invalid.path], `a flow cannot hold ${invalid.cause}`);

  let flow: Json = selected;
  for (const [index, { path, replacement }] of (source.mutations ?? []).entries()) {
    const at = ["mutations", index, "path"];
    flow =
      mutate(flow, stepsOf(path, at), replacement) ?? refuse(at, `the flow has no place for ${JSON.stringify(path)}`);
  }
  const added = unreadable(flow) ?? unwritable(flow);
  if (added) refuse(["mutations"], `these leave ${added.cause} at ${printPointer(added.path.slice(0, 12))}`);
  return flow as JsonObject;
}

/** Unlike `withValueAt`, a CTK mutation also appends when its index is the array's length. */
function mutate(flow: Json, steps: readonly string[], replacement: Json): Json | undefined {
  const above = steps.slice(0, -1);
  const parent = valueAt(flow, above);
  const appends = isArray(parent) && steps.at(-1) === String(parent.length);
  return withValueAt(flow, appends ? [...above, "-"] : steps, replacement);
}

function fixturePath(path: string, root: string, refuse: (message: string) => never): string {
  const name = JSON.stringify(path);
  if (isAbsolute(path)) refuse(`${name} must be relative to the manifest's folder`);
  const parts = path.split(sep === "/" ? "/" : /[\\/]/).filter((part) => part !== "" && part !== ".");
  let real: string;
  try {
    // Not `join`, which would cancel "link/.." before the link is followed.
    real = realpathSync.native([root, ...parts].join(sep));
  } catch {
    return refuse(`there is no file ${name} in the manifest's folder`);
  }
  const inside = relative(root, real);
  const realParts = inside.split(sep);
  if (realParts[0] === ".." || isAbsolute(inside)) refuse(`${name} leads out of the manifest's folder`);
  if ([...parts, ...realParts].some((part) => part.startsWith(".env"))) refuse(`${name} names a .env file or folder`);
  if (extname(real) !== ".json" || !path.isWellFormed())
    refuse(`${name} must lead to a file whose name ends in ".json"`);
  if (!statSync(real).isFile()) refuse(`${name} is not a file`);
  return real;
}
