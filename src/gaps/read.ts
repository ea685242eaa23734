import type { ReadOptions } from "../documents/document.ts";
import { readDocument } from "../documents/read.ts";
import { InvigilError, printPlace } from "../errors.ts";
import { destinationOf, identityOf } from "../files/destination.ts";
import { shownPath, similarFile, statOf } from "../files/read.ts";
import type { Suite } from "../suite/suite.ts";
import { nearest } from "../text/nearest.ts";
import { applies, type GapsFile, gapsIn, isForSuite, optionsFor, type StoredPin } from "./file.ts";
import type { Gap } from "./matching.ts";
import { pinnedRenames } from "./update/renames.ts";

type Warn = (message: string) => void;

/** The gaps of all the files that apply to a suite's cases on this machine, with their pins. */
export async function readGaps(
  paths: readonly string[],
  { name: suite, byId }: Pick<Suite, "name" | "byId">,
  options: ReadOptions,
  warn?: Warn,
): Promise<Gap[]> {
  const files = await readFiles(paths, suite, options, warn);
  const written = pinsFor(suite, files);
  const pins = new Map(Array.from(written, ([id, { failure }]) => [id, failure]));
  // A glob may still cover a renamed case, so nothing would tell that its pin had been left behind.
  for (const [from, to] of pinnedRenames(written, byId)) pins.set(to, (written.get(from) as StoredPin).failure);
  return gapsFor(suite, files).map((gap) => ({ ...gap, pins }));
}

/** The gaps with `inputs`, which only `compare` reads. */
export async function readInputGaps(
  paths: readonly string[],
  suite: string,
  options: ReadOptions,
  warn: Warn,
): Promise<Gap[]> {
  const files = await readFiles(paths, suite, options, warn);
  return files.flatMap(({ gaps }) => gaps.filter((gap) => gap.inputs !== undefined && applies(gap, suite)));
}

async function readFiles(
  paths: readonly string[],
  suite: string,
  options: ReadOptions,
  warn?: Warn,
): Promise<GapsFile[]> {
  const files: GapsFile[] = [];
  for (const path of distinctFiles(paths)) {
    requireFile(path);
    const file = gapsIn(await readDocument(path, optionsFor(path, options)));
    const named = file.gaps.flatMap((gap) => gap.suite ?? []);
    const near = file.gaps.some((gap) => isForSuite(gap, suite)) ? undefined : nearest(suite, named);
    if (near !== undefined) warn?.(`${shownPath(path)} has gaps for the suite "${near}", and none for "${suite}"`);
    files.push(file);
  }
  return files;
}

/** The same for every name of one file, also of one that is yet to be written. */
export const fileKey = (path: string): string => identityOf(path) ?? destinationOf(path);

export function distinctFiles(paths: readonly string[]): string[] {
  const keys = paths.map(fileKey);
  return paths.filter((_, at) => at === keys.lastIndexOf(keys[at] as string));
}

export function requireFile(path: string): void {
  if (statOf(path)) return;
  const hint = similarFile(path) ?? "invigil gaps update writes one.";
  throw new InvigilError("cannot be read: there is no such file", { place: { file: shownPath(path) }, hint });
}

/** Files may share a gap's id only if they say the same of it, since a report cites each id once. */
export function gapsFor(suite: string, files: readonly GapsFile[]): Gap[] {
  const gaps = files.flatMap((file) => file.gaps.filter((gap) => gap.inputs === undefined && applies(gap, suite)));
  const byId = new Map<string, Gap>();
  for (const gap of gaps) {
    const first = byId.get(gap.id) ?? gap;
    byId.set(gap.id, first);
    if (first.reason === gap.reason && first.link === gap.link && !first.flaky === !gap.flaky) continue;
    const other = first.place?.(0);
    throw new InvigilError(`the gap ${JSON.stringify(gap.id)} is in two files, which describe it differently`, {
      place: gap.place?.(0),
      hint: `Rename one, or give both the same "reason", "link" and "flaky". The other is at ${other && printPlace(other)}.`,
    });
  }
  return gaps;
}

/** The pin that counts for each case: the one that is limited most narrowly, and of several such the last. */
export function pinsFor(suite: string, files: readonly GapsFile[]): Map<string, StoredPin> {
  const rank = (pin: StoredPin | undefined): number => (pin?.platform ? 2 : 0) + (pin?.suite ? 1 : 0);
  const pins = new Map<string, StoredPin>();
  for (const pin of files.flatMap((file) => file.pins ?? []))
    if (applies(pin, suite) && rank(pin) >= rank(pins.get(pin.id))) pins.set(pin.id, pin);
  return pins;
}
