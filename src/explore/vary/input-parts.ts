import { isArray, isNumber, isObject, type Json, type Path, printJson, typeOf, valueAt } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { type Case, type Turn, turnsOf } from "../../judge/case.ts";
import { inputOf } from "../inputs.ts";

/**
 * Names a position in an input. Parts with the same slot are probably interchangeable. Only the nearest member's name
 * counts, so that the levels of a recursive structure share their slots.
 */
export function slotOf(turn: number, path: Path): string {
  const named = path.findLastIndex((step) => typeof step === "string");
  return (named === -1 ? (turn === 0 ? "opening" : "turn") : `.${path[named]}`) + "[]".repeat(path.length - named - 1);
}

/** The parts of one kind's inputs, indexed by slot and by type. Variations are built from them. */
export class InputParts {
  readonly turns: Turn[] = [];
  private readonly byKey = new Map<string, Json[]>();
  /** The slots that hold values of several types. */
  readonly mixed = new Set<string>();
  private readonly counts = new Map<string, number>();
  private readonly size: number;

  constructor(cases: readonly Case[], schema: Json | undefined) {
    this.size = cases.length;
    for (const testCase of cases) {
      for (const turn of testCase.turns ?? []) this.turns.push(turn);
      for (const [at, turn] of turnsOf(testCase).entries()) {
        for (const { path, value } of nodesOf(inputOf(turn))) this.add(slotOf(at, path), value);
      }
    }
    if (schema !== undefined) this.addFromSchema(schema);
  }

  /** The distinct parts that lie at a slot, or that are of a JSON type. */
  at(slotOrType: string): readonly Json[] {
    return this.byKey.get(slotOrType) ?? [];
  }

  /** Whether most cases of a large suite repeat this text here, as they do a version or a namespace. */
  isBoilerplate(slot: string, value: Json): boolean {
    const count = typeof value === "string" ? this.counts.get(`${slot} ${printJson(value)}`) : undefined;
    return (count ?? 0) > Math.max(20, this.size / 2);
  }

  private add(slot: string, value: Json): void {
    const [first = value] = this.at(slot);
    if (typeOf(first) !== typeOf(value)) this.mixed.add(slot);
    const text = printJson(value);
    for (const key of [slot, typeOf(value)]) {
      const count = this.counts.get(`${key} ${text}`) ?? 0;
      this.counts.set(`${key} ${text}`, count + 1);
      if (count > 0) continue;
      if (!this.byKey.get(key)?.push(value)) this.byKey.set(key, [value]);
    }
  }

  /** An input schema may name members, choices and limits that no case uses. */
  private addFromSchema(schema: Json): void {
    for (const { path, value } of nodesOf(schema)) {
      if (!isObject(value)) continue;
      const slot = slotOf(0, inputPathOf(path));
      for (const sample of samplesOf(value)) this.add(slot, sample);
      for (const [name, part] of Object.entries(isObject(value.properties) ? value.properties : {})) {
        for (const sample of samplesOf(part)) this.add(slot, { [name]: sample });
      }
    }
  }
}

const inputPathOf = (schemaPath: Path): Path =>
  schemaPath.flatMap((step, at): Path => (schemaPath[at - 1] === "properties" ? [step] : step === "items" ? [0] : []));

const BY_TYPE = new Map<unknown, Json>(
  Object.entries({ boolean: true, integer: 1, number: 1.5, string: "a", array: [], object: {}, null: null }),
);

function samplesOf(schema: Json): Json[] {
  const listAt = (keyword: string): readonly Json[] => {
    const value = valueAt(schema, [keyword]);
    return value === undefined ? [] : isArray(value) ? value : [value];
  };
  const named = [
    ...["const", "default"].map((keyword) => valueAt(schema, [keyword])),
    ...["enum", "examples"].flatMap(listAt),
    ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"].flatMap(listAt).filter(isNumber),
  ].filter((sample) => sample !== undefined);
  const samples = named.length > 0 ? named : listAt("type").map((type) => BY_TYPE.get(type));
  return samples.filter((sample) => sample !== undefined);
}
