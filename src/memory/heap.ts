// V8 ends a process that runs out of heap with a dump that nothing can catch, so loops that fill it look first.

import { createRequire } from "node:module";
import { InvigilError } from "../errors.ts";
import { once } from "../once.ts";
import { MIB } from "../settings/setting.ts";

const BYTES_PER_LOOK = 2 * MIB;
const USUAL_ITEM = 256;
/** The most that V8 sets aside for new objects, unless it is told otherwise. */
const YOUNG = 256 * MIB;
/** Past this share of the heap, the next table that doubles may not fit. */
const FULL = 0.75;

// Small runs never get this far, and need not load these.
const v8 = (): typeof import("node:v8") => createRequire(import.meta.url)("node:v8");
const collector = once((): (() => void) => {
  v8().setFlagsFromString("--expose-gc");
  return createRequire(import.meta.url)("node:vm").runInNewContext("gc");
});

/** The bytes that lasting objects may take. V8's own figure includes the space for new ones. */
export const heapLimit: () => number = once(() => {
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  const given = MIB * Number([...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1]);
  const total = v8().getHeapStatistics().heap_size_limit;
  // A program may have set NODE_OPTIONS since it started, for its subjects.
  return given < total && total <= given + YOUNG ? given : 0.9 * total;
});

/** V8 lets garbage grow to three times the live data, which for a million ids is more than all the rest. */
export const collectSooner: () => void = once(() => v8().setFlagsFromString("--heap-growing-percent=50"));

/** The bytes that may still be taken. Garbage is collected first if that could make `wanted` of them free. */
export function freeHeap(wanted: number, countExternal = false): number {
  const free = (): number => {
    const { used_heap_size: used, external_memory: external } = v8().getHeapStatistics();
    return FULL * heapLimit() - used - (countExternal ? external : 0);
  };
  if (free() < wanted && wanted < FULL * heapLimit()) collector()();
  return free();
}

let sinceLook = 0;

/**
 * Call it for each item that may be kept, with the size of its text if that is known. It throws once the heap is nearly
 * full, or has no room for the bytes that are still `wanted`.
 */
export function watchHeap(size: number = USUAL_ITEM, wanted = 0): void {
  sinceLook += size;
  if (sinceLook < BYTES_PER_LOOK) return;
  sinceLook = 0;
  if (freeHeap(wanted) >= wanted) return;
  const limit = Math.round(heapLimit() / MIB);
  throw new InvigilError(`this needs more memory than the ${limit} MiB of heap that Node.js has`, {
    hint: `Give it more with NODE_OPTIONS=--max-old-space-size=${4 * limit}, or keep bulk cases in JSON Lines, which is read as a stream.`,
  });
}
