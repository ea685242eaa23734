import { InvigilError, type Place } from "../../errors.ts";
import type { Path } from "../../json/index.ts";

/** A location in an import rule, for error messages. */
export class RulePath {
  readonly #placeOf: (path: Path) => Place;
  /** Relative to the rule, so the first step is one of its keys. */
  readonly path: Path;

  constructor(placeOf: (path: Path) => Place, path: Path = []) {
    this.#placeOf = placeOf;
    this.path = path;
  }

  get place(): Place {
    return this.#placeOf(this.path);
  }

  below(...steps: Path): RulePath {
    return new RulePath(this.#placeOf, [...this.path, ...steps]);
  }

  /** This item of `cases` as if it were a whole rule. The keys that it lacks are found in `rule`. */
  inheriting(rule: RulePath, own: object): RulePath {
    return new RulePath((path) => (path[0] === undefined || path[0] in own ? this : rule).below(...path).place);
  }

  /** Each item of a key that takes one item or a list of them, with its location. */
  items<T>(written: T | readonly T[] | undefined): [T, RulePath][] {
    if (written === undefined) return [];
    return Array.isArray(written) ? written.map((item, at) => [item, this.below(at)]) : [[written as T, this]];
  }

  error(message: string, hint?: string): InvigilError {
    return new InvigilError(message, { place: this.place, hint });
  }

  readonly refuse = (message: string, hint?: string): never => {
    throw this.error(message, hint);
  };
}
