import type { Json, JsonObject, Path } from "../../json/index.ts";
import { isArray, isObject, jsonEqual, parsePointer, printPointer, valueAt } from "../../json/index.ts";
import { DEFAULT_DIALECT, dialectNamed, type SchemaDialect, SchemaError } from "./dialects.ts";
import { METASCHEMAS } from "./metaschemas.ts";

/** A schema with a URI of its own: a document's root, or a subschema that has an `$id`. */
export interface Resource {
  readonly uri: string;
  readonly dialect: SchemaDialect;
  readonly anchors: Map<string, Location>;
  /** `$recursiveAnchor: true` is the one with the empty name. */
  readonly dynamicAnchors: Map<string, Location>;
}

export interface Location {
  readonly schema: Json;
  /** `#` and a JSON Pointer from the document's root. A metaschema's URI comes first. */
  readonly at: string;
  readonly resource: Resource;
}

const DEFAULT_BASE = "schema:/";
const HOLD_DATA = new Set(["const", "enum", "default", "examples", "dependentRequired", "$vocabulary"]);
const HOLD_NAMED_SCHEMAS = new Set([
  ...["$defs", "definitions", "properties", "patternProperties", "dependencies", "dependentSchemas"],
]);

/** What a schema's references can reach: its own parts and the metaschemas. Nothing is ever fetched or read. */
export class Resources {
  readonly root: Location;
  private readonly byUri = new Map<string, Location>();
  private readonly byPlace = new Map<string, Resource>();

  constructor(schema: Json) {
    this.root = this.index(schema, "#");
  }

  below({ schema, at, resource }: Location, path: Path): Location | undefined {
    let part: Json | undefined = schema;
    for (const step of path) {
      part = valueAt(part, [step]);
      at += printPointer([step]);
      resource = this.byPlace.get(at) ?? resource;
    }
    return part === undefined ? undefined : { schema: part, at, resource };
  }

  /** `anchor` is the name by which the reference asks for its target, unless it uses a pointer. */
  resolve(reference: string, from: Location): { readonly target: Location; readonly anchor: string | undefined } {
    const [uri, fragment] = resolveUri(reference, from.resource.uri);
    const metaschema = METASCHEMAS.get(uri);
    const root = this.byUri.get(uri) ?? (metaschema ? this.index(metaschema, `${uri}#`) : undefined);
    const refuse = (why: string): never => {
      throw new SchemaError(`the reference ${JSON.stringify(reference)} at ${from.at} ${why}`);
    };
    if (root === undefined) return refuse("leads out of the schema. Nothing is fetched, so copy its target into $defs");
    const path = parsePointer(fragment);
    // Many validators read "#/" as the root, though it names a member with an empty name.
    const target = path
      ? (this.below(root, path) ?? (fragment === "/" ? root : undefined))
      : root.resource.anchors.get(fragment);
    return { target: target ?? refuse("leads nowhere"), anchor: path?.length ? undefined : fragment };
  }

  private index(schema: Json, at: string, outer?: Resource): Location {
    const keywords = isObject(schema) ? schema : {};
    const { $id, $schema, $ref } = keywords;
    const [uri, fragment] = resolveUri(typeof $id === "string" ? $id : "", outer?.uri ?? DEFAULT_BASE);
    // In draft 7 a reference hides the keywords beside it.
    const isHidden = outer?.dialect === "draft-07" && $ref !== undefined && $schema === undefined;
    let resource = outer;
    if (resource === undefined || (uri !== resource.uri && !isHidden)) {
      const dialect = typeof $schema === "string" ? dialectNamed($schema) : (outer?.dialect ?? DEFAULT_DIALECT);
      resource = { uri, dialect, anchors: new Map(), dynamicAnchors: new Map() };
      this.byPlace.set(at, resource);
    }
    const location = { schema, at, resource };
    if (resource !== outer) {
      define(this.byUri, uri, location);
      if (keywords.$recursiveAnchor === true) resource.dynamicAnchors.set("", location);
    }
    for (const name of [fragment, keywords.$anchor, keywords.$dynamicAnchor])
      if (name && typeof name === "string") define(resource.anchors, name, location);
    if (typeof keywords.$dynamicAnchor === "string") resource.dynamicAnchors.set(keywords.$dynamicAnchor, location);
    for (const [path, part] of subschemasOf(keywords)) this.index(part, at + printPointer(path), resource);
    return location;
  }
}

/** Under an unknown key too: a `$defs` may sort its schemas into groups. */
function subschemasOf(schema: JsonObject): (readonly [Path, Json])[] {
  return Object.entries(schema)
    .flatMap(([keyword, argument]): (readonly [Path, Json])[] => {
      if (HOLD_DATA.has(keyword)) return [];
      const holdsSeveral = isArray(argument) || (isObject(argument) && HOLD_NAMED_SCHEMAS.has(keyword));
      if (!holdsSeveral) return [[[keyword], argument]];
      return Object.entries(argument).map(([step, part]) => [[keyword, step], part]);
    })
    .filter(([, part]) => isObject(part));
}

function define(names: Map<string, Location>, name: string, location: Location): void {
  const earlier = names.get(name);
  if (earlier === undefined) names.set(name, location);
  else if (!jsonEqual(earlier.schema, location.schema))
    throw new SchemaError(`${earlier.at} and ${location.at} differ, and have the same $id or anchor`);
}

function resolveUri(reference: string, base: string): readonly [uri: string, fragment: string] {
  const hash = reference.includes("#") ? reference.indexOf("#") : reference.length;
  const address = reference.slice(0, hash);
  try {
    // A base such as a URN has no path that a relative address could continue.
    const uri = address === "" ? base : new URL(address, URL.canParse(address, base) ? base : DEFAULT_BASE).href;
    return [uri, decodeURIComponent(reference.slice(hash + 1))];
  } catch {
    throw new SchemaError(`${JSON.stringify(reference)} is not a URI`);
  }
}
