import { FORMAT_NAMES, loadValueParser } from "../../documents/formats/table.ts";
import { type Json, typeOf } from "../../json/index.ts";
import { inEveryString } from "../../judge/normalizers/normalize.ts";
import { TEXT_NORMALIZERS } from "../../judge/normalizers/table.ts";
import { suggestion } from "../../text/nearest.ts";
import type { LoadOptions } from "../suite.ts";
import type { RulePath } from "./rule-path.ts";

/** Throws if it cannot take the value. */
export type Filter = (value: Json) => Json;

type FilterLoader = (options: LoadOptions) => Promise<Filter>;

/** What may follow `|` in a binding. */
const LOADERS: ReadonlyMap<string, FilterLoader> = new Map([
  ...Array.from(TEXT_NORMALIZERS, ([name, load]): [string, FilterLoader] => [
    name,
    async () => {
      const map = await load();
      return (value) => inEveryString(value, map);
    },
  ]),
  ...FORMAT_NAMES.map((name): [string, FilterLoader] => [
    name,
    async ({ maxDepth }) => {
      const parse = await loadValueParser(name, maxDepth);
      return (value) => {
        if (typeof value !== "string") throw new TypeError(`it takes text, and this is of type ${typeOf(value)}`);
        return parse(value);
      };
    },
  ]),
]);

/** The filters that a rule names. They are loaded after it is compiled, and before its first record. */
export class Filters {
  readonly #used = new Map<string, Filter | undefined>();

  use(name: string, site: RulePath): Filter {
    // Where it belongs, `patternTemplate` has taken it off already.
    if (name === "pattern") {
      const hint = 'It ends a binding that stands for a pattern, as under "matches" or "requests".';
      throw site.error('"| pattern" means nothing here', hint);
    }
    if (!LOADERS.has(name))
      throw site.error(`unknown filter "${name}"`, suggestion(name, [...LOADERS.keys(), "pattern"]));
    this.#used.set(name, undefined);
    return (value) => (this.#used.get(name) as Filter)(value);
  }

  async load(options: LoadOptions): Promise<void> {
    for (const name of this.#used.keys()) this.#used.set(name, await LOADERS.get(name)?.(options));
  }
}
