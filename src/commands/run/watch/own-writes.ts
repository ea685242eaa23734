export type Phase = "idle" | "building" | "running";

/**
 * How many runs in a row a file may start again before it is taken for their own output. Only someone who saves during
 * every one of them is misjudged, and a file that has been saved between runs gets more.
 */
const RESTARTS = { building: { unknown: 1, edited: 3 }, running: { unknown: 3, edited: 8 } } as const;

/**
 * Tells a user's save from what a build or a subject writes into its own folder, which would start runs without end. No
 * system says who wrote a file, so this goes by when it changes.
 */
export class OwnWrites {
  private readonly written = new Set<string>();
  private readonly edited = new Set<string>();
  /** For each file, in how many runs in a row it has changed: up to the last run, and up to this one. */
  private earlier = new Map<string, number>();
  private streaks = new Map<string, number>();
  private readonly unannounced = new Set<string>();
  /** Taken for outputs after a streak: since the last whole run, and before it without having changed again. */
  private suspects = new Set<string>();
  private unconfirmed = new Set<string>();

  startRun(): void {
    [this.earlier, this.streaks] = [this.streaks, new Map()];
  }

  /** Whether a change calls for another run. `isNew` is for a file that has never been there before. */
  isEdit(file: string, phase: Phase, isNew: boolean): boolean {
    if (phase === "idle") {
      // A user's own build also writes what ours does.
      if (!this.written.delete(file)) this.edited.add(file);
      this.streaks.delete(file);
      return true;
    }
    if (this.written.has(file)) {
      this.unconfirmed.delete(file);
      if (this.edited.has(file)) this.unannounced.add(file);
      return false;
    }
    const streak = (this.earlier.get(file) ?? 0) + 1;
    this.streaks.set(file, streak);
    if (!isNew && streak <= RESTARTS[phase][this.edited.has(file) ? "edited" : "unknown"]) return true;
    this.written.add(file);
    this.unannounced.add(file);
    if (!isNew) this.suspects.add(file);
    return false;
  }

  /**
   * Call it after a run that no edit interrupted. Returns the files that call for one more: a streak may have been saves,
   * and the last of them is then not judged yet. A file that rests during that run counts as the user's from then on.
   */
  endRun(): string[] {
    for (const file of this.unconfirmed) {
      this.written.delete(file);
      this.unannounced.delete(file);
      this.edited.add(file);
    }
    [this.unconfirmed, this.suspects] = [this.suspects, new Set()];
    return [...this.unconfirmed];
  }

  /** The files that have been taken for outputs since the last call. */
  takeNew(): string[] {
    const files = [...this.unannounced];
    this.unannounced.clear();
    return files;
  }
}
