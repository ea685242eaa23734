// Learns the types of a library's arguments from calls that it accepted. A port need not do what the original does with
// an argument of another type, so such a difference is noise.
import { groupBy } from "../../group-by.ts";
import { isArray, isIntegerLiteral, isNumber, isObject, type Json, type JsonObject, typeOf } from "../../json/index.ts";
import { nodesOf } from "../../json/nodes.ts";
import { once } from "../../once.ts";
import { tagIn } from "./tags.ts";

export type TypeTest = (value: Json) => boolean;
type List = readonly Json[];

/** Objects whose names are this many, and seldom recur, hold data and not options. */
const MANY_NAMES = 4;

/** The `$KIND` of an object of the library, which is written as the call that made it and those that came `after`. */
function makerOf(value: Json): string | undefined {
  const names = isObject(value) ? Object.keys(value).filter((name) => name !== "after") : [];
  const [name] = names;
  return names.length === 1 && name?.startsWith("$") && isObject((value as JsonObject)[name]) ? name : undefined;
}

function typeNameOf(value: Json): string {
  if (isNumber(value)) return isIntegerLiteral(value) && String(value) !== "-0" ? "integer" : "number";
  const tag = tagIn(value);
  return tag ? `invigil.${tag[0]}` : (makerOf(value) ?? typeOf(value));
}

const typeNamesOf = (values: List): string => [...new Set(values.map(typeNameOf))].sort().join();
const membersIn = (objects: readonly JsonObject[]) => groupBy(objects.flatMap(Object.entries<Json>), ([name]) => name);

/** Whether these objects map any names to values, rather than having a set of known members. */
function areMaps(objects: readonly JsonObject[]): boolean {
  const members = [...membersIn(objects).values()];
  const values = members.flat().map(([, value]) => value);
  if (objects.length > 1 && members.some(({ length }) => length === objects.length)) return false;
  const types = new Set(values.map((value) => (isNumber(value) ? "number" : typeNameOf(value))));
  if (types.size === 1) return !types.has("boolean");
  return objects.length > 1 && members.length >= Math.max(MANY_NAMES, values.length / 2);
}

export class CallTypes {
  /** By `$KIND`. An object is made in the same ways whichever call takes it. */
  private readonly objects: ReadonlyMap<string | undefined, () => TypeTest>;

  /** `inputs` are the arguments of all the calls. */
  constructor(inputs: readonly JsonObject[]) {
    const made = inputs.flatMap(nodesOf).flatMap(({ value }) => (makerOf(value) ? [value as JsonObject] : []));
    this.objects = new Map(
      Array.from(groupBy(made, makerOf), ([name, all]) => [name, once(() => this.likeMade(name as string, all))]),
    );
  }

  /** An object with no member but theirs, each of its type, and with every member that they all have. */
  likeArguments(objects: readonly JsonObject[]): TypeTest {
    const members = [...membersIn(objects)];
    const required = members.filter(([, all]) => all.length === objects.length).map(([name]) => name);
    const tests = new Map(members.map(([name, all]) => [name, this.likeAny(all.map(([, value]) => value))]));
    return (value) =>
      isObject(value) &&
      required.every((name) => Object.hasOwn(value, name)) &&
      Object.entries(value).every(([name, member]) => tests.get(name)?.(member));
  }

  private likeAny(samples: List): TypeTest {
    const tests = new Map(Array.from(groupBy(samples, typeNameOf), ([name, all]) => [name, this.likeAll(name, all)]));
    // A function that takes 1.5 takes 2.
    if (tests.has("number")) tests.set("integer", () => true);
    return (value) => tests.get(typeNameOf(value))?.(value) ?? false;
  }

  /** The test is given only values of the samples' own type. */
  private likeAll(type: string, samples: List): TypeTest {
    if (type.startsWith("$")) return (value) => this.objects.get(type)?.()(value) ?? false;
    if (type === "array") return this.likeLists(samples.filter(isArray));
    if (type === "object") return this.likeObjects(samples.filter(isObject));
    const payloads = samples.map((sample) => tagIn(sample)?.[1] ?? null);
    const test = this.likePayloads(type, payloads);
    return test ? (value) => test(tagIn(value)?.[1] ?? null) : () => true;
  }

  /** Undefined unless the tag holds other values. */
  private likePayloads(tag: string, payloads: List): TypeTest | undefined {
    if (tag === "invigil.object") return this.likeObjects(payloads.filter(isObject));
    const lists = payloads.filter(isArray);
    if (tag === "invigil.set") return everyItem(this.likeAny(lists.flat()));
    if (tag === "invigil.map") return everyItem(this.likeLists(lists.flat().filter(isArray), true));
    return tag === "invigil.tuple" ? this.likeLists(lists, lists.length > 1) : undefined;
  }

  /** Lists of one length are taken by position if they are tuples, or if each position has a type of its own. */
  private likeLists(lists: readonly List[], areTuples = false): TypeTest {
    const [first = []] = lists;
    const isOneLength = lists.every(({ length }) => length === first.length);
    const columns = isOneLength ? first.map((_, at) => lists.map((list) => list[at] as Json)) : [];
    const isByPosition = isOneLength && (areTuples || new Set(columns.map(typeNamesOf)).size > 1);
    if (!isByPosition || (!areTuples && lists.flat().every(isNumber))) return everyItem(this.likeAny(lists.flat()));
    const tests = columns.map((column) => this.likeAny(column));
    return (value) => isArray(value) && value.length === tests.length && value.every((item, at) => tests[at]?.(item));
  }

  private likeObjects(objects: readonly JsonObject[]): TypeTest {
    if (!areMaps(objects)) return this.likeArguments(objects);
    const test = this.likeAny(objects.flatMap(Object.values<Json>));
    return (value) => isObject(value) && Object.values(value).every(test);
  }

  private likeMade(maker: string, objects: readonly JsonObject[]): TypeTest {
    const isMade = this.likeArguments(objects.map((object) => object[maker] as JsonObject));
    const calls = objects.flatMap(({ after }) => (isArray(after) ? after.filter(isObject) : []));
    const methods = new Map(
      Array.from(membersIn(calls), ([kind, all]) => [
        kind,
        this.likeArguments(all.map(([, given]) => given).filter(isObject)),
      ]),
    );
    const areCalls = everyItem((call) => {
      const members = isObject(call) ? Object.entries(call) : [];
      return members.length === 1 && members.every(([kind, given]) => methods.get(kind)?.(given));
    });
    return (value) => {
      const { [maker]: given, after = [] } = value as JsonObject;
      return isMade(given as Json) && areCalls(after);
    };
  }
}

const everyItem =
  (test: TypeTest): TypeTest =>
  (value) =>
    isArray(value) && value.every(test);
