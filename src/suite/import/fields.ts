import { isObject, type Json, valueAt } from "../../json/index.ts";
import { nearest, suggestion } from "../../text/nearest.ts";
import type { LeftOut } from "../left-out.ts";
import type { FieldName } from "./binding.ts";
import { type BoundValue, type DataFile, FILE_CONTENTS, FILE_NAMES } from "./data-file.ts";
import { Filters } from "./filters.ts";
import { type DataPart, type DataRecord, noteRepeat } from "./records.ts";
import type { RulePath } from "./rule-path.ts";

/** One use of a field in a rule. It tracks whether any record had the field, to catch typos. */
export interface Field extends FieldName {
  readonly site: RulePath;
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

type Role = "file" | "key" | "wildcard" | "sibling";

/** The names that a rule has declared, and every field that it mentions. */
export class Fields {
  readonly all: Field[] = [];
  readonly filters = new Filters();
  readonly #roles = new Map<string, Role>([
    ["file", "file"],
    ["key", "key"],
  ]);
  readonly #leftOut: LeftOut;

  constructor(leftOut: LeftOut) {
    this.#leftOut = leftOut;
  }

  declare(name: string, role: Role, site: RulePath): void {
    if (!/^[A-Za-z_]\w*$/.test(name)) throw site.error(`the name "${name}" may hold only letters, digits and _`);
    if (this.#roles.has(name) || /^(?:true|false|null)$/.test(name)) throw site.error(`the name "${name}" is taken`);
    this.#roles.set(name, role);
  }

  has(name: string): boolean {
    return this.#roles.has(name);
  }

  /** False if it is of a wildcard that `each` did not reach. */
  isBound({ root, steps }: FieldName, { bound }: DataRecord): boolean {
    const role = this.#roles.get(root);
    return role === "file" || role === "sibling" || bound.has(role === "key" ? (steps[0] as string) : root);
  }

  readsData(file: string): boolean {
    return this.all.some(({ root, steps }) => root === file && steps[0] === "data");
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
        noteRepeat(file, part, step, this.#leftOut);
        part = { value, path: [...part.path, step] };
      }
      return part.value;
    };

    const find = (record: DataRecord): BoundValue | undefined => {
      if (record.lacks && !this.isBound(name, record)) return noteMiss(record.lacks.name, record.lacks.among);
      if (role === "wildcard") return walk(record.file, record.bound.get(root) as DataPart, 0);
      const first = steps[0] as string;
      if (role === "key") {
        const key = record.bound.get(first)?.path.at(-1);
        if (typeof key === "string") return key;
        throw site.error(
          `{${first}} is an item of a list, which has no key`,
          "Name a case by a field, not by position.",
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
    const known = role === "key" ? wildcards : [...FILE_NAMES, ...FILE_CONTENTS];
    const [first = ""] = steps;
    if (!known.includes(first)) throw site.error(`unknown field ${text}`, suggestion(first, known));
    if (steps.length > 1 && (role === "key" || (first !== "data" && first !== "folders"))) {
      throw site.error(`unknown field ${text}`, `${root}.${first} has no parts.`);
    }
    return role;
  }
}
