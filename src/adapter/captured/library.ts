// Finds the public functions, constructors, methods and getters of a module, and names each as a kind.
import { type Callable, sourceOfFunction } from "./parameters.ts";
import { typeNameOf } from "./tags.ts";

export interface LibraryMember {
  readonly role: "function" | "constructor" | "static" | "method" | "getter";
  /** The object, class or prototype through which it is reached. A base class may be what defines it. */
  readonly holder: object;
  readonly name: string;
  readonly callable: Callable;
}

export interface Export {
  /** Dotted, below the module. */
  readonly path: string;
  readonly value: unknown;
  /** The objects on the way to it, from the module down. */
  readonly holders: readonly object[];
}

const MAX_NESTING = 3;
/** Node.js writes these base classes in JavaScript, so their source does not show that they are not the library's. */
const NODE_BASES = /^(?:EventEmitter|EventTarget|Stream|Readable|Writable|Duplex|Transform)$/;

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (!/^(?:Object|Module)$/.test(typeNameOf(value))) return false;
  const parent = Object.getPrototypeOf(value);
  return parent === null || Object.getPrototypeOf(parent) === null;
}

const isPublic = (name: string): boolean => !name.startsWith("_") && name !== "module.exports";

/** An old-style class is a function whose prototype has methods. */
export const isClass = (callable: Callable): boolean =>
  /^class\b(?!\s*\()/.test(sourceOfFunction(callable)) ||
  Object.getOwnPropertyNames(callable.prototype ?? {}).some((name) => name !== "constructor");

/** The same exports have the same paths, whether the module was imported or required, as a whole or by its default. */
export function exportsOf(module: object): Export[] {
  const found = new Map<string, Export>();
  const visit = (prefix: string, value: unknown, holders: readonly object[]): void => {
    if (holders.includes(value as object)) return;
    const path = prefix.slice(0, -1) || "default";
    if (!isPlain(value) && !found.has(path)) found.set(path, { path, value, holders });
    const holdsMore = isPlain(value) || (typeof value === "function" && !isClass(value));
    if (!holdsMore || prefix.split(".").length > MAX_NESTING) return;
    for (const name of Object.keys(value).filter(isPublic)) {
      const inner = prefix === "" && name === "default" ? "" : `${prefix}${name}.`;
      visit(inner, readExport(value, name), [...holders, value]);
    }
  };
  visit("", module, []);
  return [...found.values()];
}

/** A getter may need what is not installed, and an export in a cycle of imports may have no value yet. */
function readExport(holder: object, name: string): unknown {
  try {
    return Reflect.get(holder, name);
  } catch {
    return undefined;
  }
}

export function membersOfModule(module: object): Map<string, LibraryMember> {
  const members = new Map<string, LibraryMember>();
  for (const { path, value, holders } of exportsOf(module)) {
    if (typeof value !== "function" || value.prototype instanceof Error) continue;
    const kind = path === "default" && /^[a-z][\w$]*$/i.test(value.name) ? value.name : path;
    const role = isClass(value) ? "constructor" : "function";
    members.set(kind, { role, holder: holders.at(-1) ?? {}, name: path, callable: value });
    if (role === "constructor")
      for (const [name, member] of membersOfClass(value)) members.set(`${kind}.${name}`, member);
  }
  return members;
}

/** By their names below the class. */
export function membersOfClass(type: Callable): Map<string, LibraryMember> {
  const members = new Map<string, LibraryMember>();
  const isOwn = (each: unknown): each is Callable =>
    typeof each === "function" && !sourceOfFunction(each).endsWith("[native code] }") && !NODE_BASES.test(each.name);
  for (let base: unknown = type; isOwn(base); base = Object.getPrototypeOf(base)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(base))) {
      if (!isPublic(name) || members.has(name) || typeof value !== "function" || isClass(value)) continue;
      members.set(name, { role: "static", holder: type, name, callable: value });
    }
  }
  for (
    let base = type.prototype;
    isOwn(base?.constructor) || base === type.prototype;
    base = Object.getPrototypeOf(base)
  ) {
    for (const [name, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(base))) {
      const key = members.get(name)?.role === "static" ? `prototype.${name}` : name;
      const callable = get ?? value;
      if (!isPublic(name) || name === "constructor" || members.has(key) || typeof callable !== "function") continue;
      members.set(key, { role: get ? "getter" : "method", holder: type.prototype, name, callable });
    }
  }
  return members;
}
