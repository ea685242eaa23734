import { isArray, isObject, type Json, type JsonObject, type Path, printPointer, typeOf } from "../../json/index.ts";
import { nearest } from "../../text/nearest.ts";
import { spend } from "../../text/time-limit.ts";
import { ARRAY_KEYWORDS } from "./array-keywords.ts";
import { ANNOTATIONS, lacks, SchemaError } from "./dialects.ts";
import { GENERAL_KEYWORDS } from "./general-keywords.ts";
import { attempt, type DynamicScope, type Keyword, type KeywordContext, type SchemaCheck } from "./keyword.ts";
import { OBJECT_KEYWORDS } from "./object-keywords.ts";
import { type Location, type Resource, Resources } from "./resources.ts";
import { STRING_KEYWORDS } from "./string-keywords.ts";

const KEYWORDS: ReadonlyMap<string, Keyword> = new Map(
  Object.entries({ ...GENERAL_KEYWORDS, ...STRING_KEYWORDS, ...ARRAY_KEYWORDS, ...OBJECT_KEYWORDS }),
);
const LINKS = new Set(["$ref", "$dynamicRef", "$dynamicAnchor", "$recursiveRef", "$recursiveAnchor"]);

/** A reference's target. It is compiled after what refers to it, since that may be itself. */
interface Target {
  readonly location: Location;
  readonly schemaPath: string;
  check?: SchemaCheck;
}

const STEPS_PER_REFERENCE = 2000;

/** Several choices that follow one reference, at each level of a value, take exponential time. */
function reach({ check }: Target): SchemaCheck {
  spend(STEPS_PER_REFERENCE);
  return check as SchemaCheck;
}

/**
 * Compiles the parts of a schema that validation can reach, or throws a `SchemaError` or a `RangeError`.
 * `vet` is given each part that no metaschema is known to have covered, before it is compiled.
 */
export function compileSchema(schema: Json, vet: (location: Location) => void): SchemaCheck {
  const resources = new Resources(schema);
  const targets = new Map<string, Target>();
  const overrides = new Map<Resource, ReadonlyMap<string, Target>>();

  function targetAt(location: Location, schemaPath: string): Target {
    const key = JSON.stringify([location.at, schemaPath]);
    if (!targets.has(key)) targets.set(key, { location, schemaPath });
    return targets.get(key) as Target;
  }

  function follow(from: Location, reference: string, isDynamic: boolean): SchemaCheck {
    const { target: location, anchor } = resources.resolve(reference, from);
    // Stored notes count from the reference, or from the target itself where that has references of its own.
    const target = targetAt(location, hasLinks(location.schema) ? "#" : reference);
    // A dynamic reference can be overridden only if it leads to a dynamic anchor.
    if (!isDynamic || anchor === undefined || !location.resource.dynamicAnchors.has(anchor))
      return (value, scope, evaluated) => reach(target)(value, scope, evaluated);
    const outermost = (scope: DynamicScope): Target | undefined =>
      scope.map((resource) => overrides.get(resource)?.get(anchor)).find((override) => override !== undefined);
    return (value, scope, evaluated) => reach(outermost(scope) ?? target)(value, scope, evaluated);
  }

  /** For a schema that validation may come to from another resource. */
  function enter(location: Location, schemaPath: string): SchemaCheck {
    const { resource } = location;
    vet(location);
    const check = compile(location, schemaPath);
    if (resource.dynamicAnchors.size === 0) return check;
    overrides.set(resource, new Map(Array.from(resource.dynamicAnchors, ([name, at]) => [name, targetAt(at, "#")])));
    return (value, scope, evaluated) =>
      check(value, scope.includes(resource) ? scope : [...scope, resource], evaluated);
  }

  function compile(location: Location, schemaPath: string): SchemaCheck {
    const { schema, resource } = location;
    if (!isObject(schema)) {
      const violation = { path: [], message: "boolean schema is false", schemaPath: `${schemaPath}/false schema` };
      return () => (schema === true ? undefined : violation);
    }
    refuseUnknownKeywords(schema, location);
    const context: Omit<KeywordContext, "violation"> = {
      schema,
      dialect: resource.dialect,
      compile(...path) {
        const part = resources.below(location, path) as Location;
        return (part.resource === resource ? compile : enter)(part, schemaPath + asFragment(path));
      },
      follow: (reference, isDynamic) => follow(location, reference, isDynamic),
    };
    const steps = [...KEYWORDS].flatMap(([name, { appliesTo, compile }]): Step[] => {
      if (schema[name] === undefined) return [];
      const check = compile(schema[name] as Json, {
        ...context,
        violation: (message) => ({ path: [], message, schemaPath: `${schemaPath}/${name}` }),
      });
      // In draft 7 a reference hides the keywords beside it.
      const isHidden = resource.dialect === "draft-07" && schema.$ref !== undefined && name !== "$ref";
      return check && !isHidden ? [{ appliesTo, check }] : [];
    });
    const check = inTurn(steps);
    if (schema.unevaluatedItems === undefined && schema.unevaluatedProperties === undefined) return check;
    // These two see what this schema evaluated, and not what its neighbours did.
    return (value, scope, evaluated) => attempt(check, value, scope, evaluated ?? new Set());
  }

  const root = targetAt(resources.root, "#");
  for (const target of targets.values()) target.check = enter(target.location, target.schemaPath);
  // Null has no parts, so only references that go round in a circle can exhaust the stack here, before any subject is blamed.
  for (const { check } of targets.values()) check?.(null, []);
  return root.check as SchemaCheck;
}

interface Step {
  readonly appliesTo: Keyword["appliesTo"];
  readonly check: SchemaCheck;
}

function inTurn(steps: readonly Step[]): SchemaCheck {
  // A frame saved at each level lets a recursive schema follow a deeper value.
  if (steps.length === 1 && steps[0]?.appliesTo === "any") return steps[0].check;
  return (value, scope, evaluated) => {
    const type = typeOf(value);
    for (let at = 0; at < steps.length; at++) {
      const step = steps[at] as Step;
      if (step.appliesTo !== "any" && step.appliesTo !== type) continue;
      const violation = step.check(value, scope, evaluated);
      if (violation) return violation;
    }
    return undefined;
  };
}

/** A misspelt keyword would accept anything. */
function refuseUnknownKeywords(schema: JsonObject, { at, resource: { dialect } }: Location): void {
  for (const name of Object.keys(schema)) {
    const unknown = (): string => `unknown keyword: ${JSON.stringify(name)} at ${at}`;
    if (lacks(dialect, name)) throw new SchemaError(`${unknown()}. It is not part of ${dialect}`);
    if (KEYWORDS.has(name) || ANNOTATIONS.has(name)) continue;
    const near = nearest(
      name,
      [...KEYWORDS.keys(), ...ANNOTATIONS].filter((known) => !lacks(dialect, known)),
    );
    throw new SchemaError(near ? `${unknown()}. Did you mean "${near}"?` : unknown());
  }
}

function hasLinks(schema: Json): boolean {
  if (!isObject(schema) && !isArray(schema)) return false;
  return Object.entries(schema).some(([name, part]) => LINKS.has(name) || hasLinks(part));
}

const asFragment = (path: Path): string =>
  printPointer(path).toWellFormed().split("/").map(encodeURIComponent).join("/");
