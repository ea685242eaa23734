import { type Case, valueAt } from "../../suite/module-api.ts";
import type { SpecPart } from "./part.ts";

/** From each key of not-implemented.yaml to what is not implemented. */
export type Registry = ReadonlyMap<string, string>;

type Skip = { readonly id: string; readonly reason: string };

export function readRegistry(file: SpecPart | undefined): Registry {
  const items = file?.at("items");
  if (items === undefined || items.value === null) return new Map();
  return new Map(
    items.keys().map((key) => {
      const what = items.at(key).at("what").value;
      return [key, (typeof what === "string" && what.trim()) || "Listed in not-implemented.yaml."];
    }),
  );
}

/** A scenario may be skipped only under the key that its `requires` names. The result goes in `data.skip`. */
export function skipFor(scenario: SpecPart, registry: Registry): Skip | undefined {
  const requires = scenario.at("requires");
  if (!requires.exists) return undefined;
  const reason = registry.get(requires.text());
  return reason === undefined ? undefined : { id: requires.text(), reason };
}

export function allowedSkips({ data }: Case): Skip[] {
  const skip = valueAt(data, ["skip"]);
  return skip === undefined ? [] : [skip as Skip];
}
