import { isObject, type Json, valueAt } from "../../json/index.ts";
import { nearest, suggestion } from "../../text/nearest.ts";
import type { LeftOut } from "../left-out.ts";
import type { FieldName } from "./binding.ts";
import { type BoundValue, type DataFile, FILE_CONTENTS, FILE_NAMES } from "./data-file.ts";
import { Filters } from "./filters.ts";
import { withoutLine } from "./record-lines.ts";
import { type DataPart, type DataRecord, noteRepeat } from "./records.ts";
import type { RulePath } from "./rule-path.ts";

/** One use of a field in a rule. It tracks whether any record had the field, to catch typos. */
export interface Field extends FieldName {
  readonly site: RulePath;
  /** The wildcard that it is a part, the key or the position of. */
  readonly wildcard: string | undefined;
  /** Undefined if the field is absent. */
  read(record: DataRecord): BoundValue | undefined;
  /** Whether some record had it. */
  isFound(): boolean;
  /** Whether it was looked for, and no record had it. */
  isNeverFound(): boolean;
  /** The name, like the absent one, that the records do have. */
  nearName(): string | undefined;
  /** A hint for an absent field: the missing file, or the names that the records do have. */
  hint(): string | undefined;
}

type Role = "file" | "key" | "index" | "wildcard" | "sibling";

/** Whether a field of this role goes on with the name of a wildcard, as `key.test` does. */
const isAboutWildcard = (role: Role | undefined): boolean => role === "key" || role === "index";

/** False if it is of a wildcard that `each` did not reach. */
export const isBound = ({ wildcard }: Field, { bound }: DataRecord): boolean =>
  wildcard === undefined || bound.has(wildcard);

/** The names that a rule has declared, and every field that it mentions. */
export class Fields {
  readonly all: Field[] = [];
  readonly filters = new Filters();
  #roles = new Map<string, Role>([
    ["file", "file"],
    ["key", "key"],
    ["index", "index"],
  ]);
  readonly leftOut: LeftOut;
  #walksData = false;

  constructor(leftOut: LeftOut) {
    this.leftOut = leftOut;
  }

  declare(name: string, role: Role, site: RulePath): void {
    if (!/^[A-Za-z_]\w*$/.test(name)) throw site.error(`the name "${name}" may hold only letters, digits and _`);
    // Stored suites may call a wildcard or a sibling "index".
    if ((this.#roles.get(name) ?? "index") !== "index" || /^(?:true|false|null)$/.test(name))
      throw site.error(`the name "${name}" is taken`);
    this.#roles.set(name, role);
  }

  /** Compiles a part of the rule that walks the record, with wildcards that only that part knows. */
  within<T>(wildcards: readonly string[], site: RulePath, compile: () => T): T {
    const outer = new Map(this.#roles);
    this.#walksData = true;
    for (const name of wildcards) this.declare(name, "wildcard", site);
    const compiled = compile();
    this.#roles = outer;
    return compiled;
  }

  /** Whether a name and what follows its dot look like a field. `index.html` and `index.test.js` do not. */
  has(name: string, rest = ""): boolean {
    const role = this.#roles.get(name);
    return role === "index" ? this.#roles.get(rest) === "wildcard" : role !== undefined;
  }

  readsData(file: string): boolean {
    return this.all.some(({ root, steps }) => root === file && steps[0] === "data");
  }

  /** Whether a record must be data even if it is a whole file. */
  get walksData(): boolean {
    return this.#walksData;
  }

  use(name: FieldName, site: RulePath): Field {
    const { root, steps } = name;
    const role = this.#check(name, site);
    let [found, missed] = [false, false];
    let miss: { step: string; known: Set<string> } | undefined;
    let absentFile: string | undefined;
    let isCell = false;

    const noteMiss = (step: string, names: Iterable<string>): undefined => {
      if (miss?.step !== step) miss = { step, known: new Set() };
      if (miss.known.size < 100) for (const known of names) miss.known.add(known);
    };

    const walk = (file: DataFile, start: DataPart, from: number): Json | undefined => {
      let part = start;
      for (const step of steps.slice(from)) {
        const value = valueAt(part.value, [step]);
        if (value === undefined) {
          if (!isObject(part.value)) return noteMiss(step, []);
          isCell = role === "wildcard" && !!file.document().remarks && Object.values(part.value).includes(step);
          return noteMiss(step, Object.keys(part.value));
        }
        noteRepeat(file, part, step, this.leftOut);
        part = { value, path: [...part.path, step] };
      }
      return part.value;
    };

    const find = (record: DataRecord): BoundValue | undefined => {
      if (record.lacks && !isBound(field, record)) return noteMiss(record.lacks.name, record.lacks.among);
      if (role === "wildcard") {
        const part = record.bound.get(root) as DataPart;
        return steps.length > 0 ? walk(record.file, part, 0) : withoutLine(part.value, record.file);
      }
      const first = steps[0] as string;
      if (role === "index") return record.bound.get(first)?.index;
      if (role === "key") {
        const key = record.bound.get(first)?.path.at(-1);
        if (typeof key === "string") return key;
        throw site.error(
          `{${first}} is an item of a list, which has no key`,
          `Name a case by a field, or else by its position, which is \${index.${first}}.`,
        );
      }
      const file = role === "file" ? record.file : record.siblings.get(root)?.();
      const value = file?.field(first);
      if (value === undefined) absentFile = file?.place.file;
      if (file === undefined || value === undefined || value instanceof Uint8Array) return value;
      return walk(file, { value, path: [] }, 1);
    };

    const field: Field = {
      ...name,
      site,
      wildcard: role === "wildcard" ? root : isAboutWildcard(role) ? steps[0] : undefined,
      read: (record) => {
        const value = find(record);
        if (value === undefined) missed = true;
        else found = true;
        return value;
      },
      isFound: () => found,
      isNeverFound: () => missed && !found && !(role === "file" && steps[0] === "folders"),
      nearName: () => (absentFile ? undefined : miss && nearest(miss.step, miss.known)),
      hint: () => {
        if (absentFile) return `There is no file ${absentFile}.`;
        if (isCell) return "This row looks like the header. If a title stands above it, remove the title.";
        return miss && suggestion(miss.step, [...miss.known]);
      },
    };
    this.all.push(field);
    return field;
  }

  #check({ text, root, steps }: FieldName, site: RulePath): Role {
    const role = this.#roles.get(root);
    if (role === undefined) throw site.error(`unknown name "${root}"`, suggestion(root, [...this.#roles.keys()]));
    if (role === "wildcard") return role;
    const wildcards = [...this.#roles.keys()].filter((name) => this.#roles.get(name) === "wildcard");
    const known = isAboutWildcard(role) ? wildcards : [...FILE_NAMES, ...FILE_CONTENTS];
    const [first = ""] = steps;
    if (!known.includes(first)) throw site.error(`unknown field ${text}`, suggestion(first, known));
    if (steps.length > 1 && (isAboutWildcard(role) || (first !== "data" && first !== "folders"))) {
      throw site.error(`unknown field ${text}`, `${root}.${first} has no parts.`);
    }
    return role;
  }
}
