import type { Moment } from "./clock.ts";

const RECORDS_PER_KEY = 256;

/** What outlives the process: a row for each handled event, the least recently used first. */
export type SavedRecords = readonly { readonly key: string; readonly id: string; readonly wallMs: number }[];

/** Remembers which events were handled, separately for each ordering key. */
export class Deduplication {
  private readonly ttlS: number;
  /** Key → event id → monotonic time. A Map keeps insertion order, which serves as the order of use. */
  private readonly handled = new Map<string, Map<string, number>>();

  constructor(ttlMs: number) {
    this.ttlS = ttlMs / 1000;
  }

  static restored(ttlMs: number, saved: SavedRecords, now: Moment): Deduplication {
    const memory = new Deduplication(ttlMs);
    for (const { key, id, wallMs } of saved) {
      // A record from the future, after the clock was set back, counts as new.
      const at = now.monotonicS - Math.max(0, now.wallMs - wallMs) / 1000;
      if (!memory.hasExpired(at, now)) memory.recordsOf(key).set(id, at);
    }
    return memory;
  }

  /** The ids to deliver, each once. A repeat counts as a use of its record, but does not make it younger. */
  admit(key: string, ids: readonly string[], now: Moment): string[] {
    if (ids.length === 0) return [];
    const records = this.recordsOf(key);
    for (const [id, at] of records) if (this.hasExpired(at, now)) records.delete(id);
    const fresh = new Set<string>();
    for (const id of ids) {
      const at = records.get(id);
      if (at === undefined) fresh.add(id);
      else use(records, id, at);
    }
    return [...fresh];
  }

  /** Called once the handler has succeeded, so that an event whose handler failed comes again. */
  remember(key: string, id: string, now: Moment): void {
    const records = this.recordsOf(key);
    use(records, id, now.monotonicS);
    const [stalest] = records.keys();
    if (records.size > RECORDS_PER_KEY) records.delete(stalest as string);
  }

  save(now: Moment): SavedRecords {
    return [...this.handled].flatMap(([key, records]) =>
      [...records].map(([id, at]) => ({ key, id, wallMs: now.wallMs - Math.round((now.monotonicS - at) * 1000) })),
    );
  }

  // In doubles, as the reference package has it: at an age of exactly the TTL both round the same way.
  private hasExpired(at: number, now: Moment): boolean {
    return at < now.monotonicS - this.ttlS;
  }

  private recordsOf(key: string): Map<string, number> {
    const records = this.handled.get(key) ?? new Map<string, number>();
    this.handled.set(key, records);
    return records;
  }
}

function use(records: Map<string, number>, id: string, at: number): void {
  records.delete(id);
  records.set(id, at);
}
