// jiti compiles an import to a read of a member, so a misspelt name is undefined, where Node.js would refuse the module.
// This Babel plugin makes each compiled module check its imports before its first statement.
import { InvigilError, type Place } from "../errors.ts";
import { shownPath } from "../files/read.ts";

/** A name that a module takes from another. */
interface Import extends Place {
  readonly name: string;
  readonly source: string;
  /** Its names, if TypeScript does nothing but export it again. That does not show whether it is a type. */
  readonly reexportedAs?: readonly string[] | undefined;
}

type Link = readonly [taken: Import, from: object];

const LINKER = "invigil:link";
/** The modules that compiled code needs. */
export const virtualModules = { [LINKER]: startLinking };

/** The exports of each compiled module. */
const compiled = new WeakSet<object>();
/** Those whose own source names all their types. Other types are in `.d.ts` files or behind `export *`, where nothing reads them. */
const withKnownTypes = new WeakSet<object>();
/** In a circle of imports, a module lacks some names until its own imports are loaded, so its importers' checks wait. */
const waiting = new WeakMap<object, Link[]>();
/** The names that modules export in their source, and not once they are compiled. */
const types = new Set<string>();
/** The names that were let through as types, which nothing may then import as values. */
const reexportedTypes = new Map<string, Import>();

/** A module calls this before it loads its imports, and the result after that. */
function startLinking(
  exports: object,
  exported: readonly string[],
  namesAllTypes: boolean,
): (links: readonly Link[]) => void {
  const waited: Link[] = [];
  compiled.add(exports);
  if (namesAllTypes) withKnownTypes.add(exports);
  waiting.set(exports, waited);
  return (links) => {
    waiting.delete(exports);
    for (const name of exported) if (!(name in exports)) types.add(name);
    for (const [taken, from] of [...links, ...waited]) {
      if (waiting.has(from)) waiting.get(from)?.push([taken, from]);
      else check(taken, Object(from));
    }
  };
}

function check(taken: Import, from: Record<string, unknown>): void {
  const { name, reexportedAs } = taken;
  // jiti gives CommonJS its default only the first time that it is imported.
  if (name === "default" && !(name in from) && !compiled.has(from)) Reflect.defineProperty(from, name, { value: from });
  const missing = name in from ? reexportedTypes.get(name) : taken;
  if (!missing || from[name] !== undefined) return;
  if (reexportedAs && (missing !== taken || types.has(name) || !withKnownTypes.has(from))) {
    for (const each of reexportedAs) reexportedTypes.set(each, missing);
    return;
  }
  throw new InvigilError(`${missing.source} exports no value named "${missing.name}"`, {
    place: { file: shownPath(missing.file), line: missing.line, column: missing.column },
    hint: reexportedAs && 'If it is a type, write "export type".',
  });
}

// biome-ignore lint/suspicious/noExplicitAny: jiti has Babel inside it, without its types
type Babel = any;

const nameOf = (node: Babel): string => node.name ?? node.value;

/** It reads the source before types are taken out, and adds its calls after that. */
export const checkNamedImports =
  (file: string, isTypeScript: boolean) =>
  ({ template }: Babel): object => {
    const [parse, text] = [template.statement.ast, JSON.stringify];
    const exported: string[] = [];
    const imports = new Map<Babel, Import>();
    let namesAllTypes = isTypeScript;
    return {
      pre({ path: { node, scope } }: Babel) {
        for (const { type, source, specifiers = [], declaration, exportKind } of node.body) {
          if (type === "ExportAllDeclaration") namesAllTypes = false;
          if (type === "ExportDefaultDeclaration") exported.push("default");
          else if (declaration?.id) exported.push(declaration.id.name);
          for (const each of specifiers) {
            if (each.exported) exported.push(nameOf(each.exported));
            if (!source || each.type.includes("Namespace") || [exportKind, each.exportKind].includes("type")) continue;
            const uses = each.exported ? [each] : valueUses(scope.getBinding(each.local.name));
            if (isTypeScript && uses.length === 0) continue;
            const isReexport = isTypeScript && uses.every((use) => use.type.startsWith("Export"));
            imports.set(each, {
              file,
              line: each.loc.start.line,
              column: each.loc.start.column + 1,
              name: each.type.includes("Default") ? "default" : nameOf(each.imported ?? each.local),
              source: source.value,
              reexportedAs: isReexport
                ? uses.map((use) => (use.exported ? nameOf(use.exported) : "default"))
                : undefined,
            });
          }
        }
      },
      visitor: {
        Program: {
          enter({ node, scope }: Babel) {
            const links: string[] = [];
            for (const each of node.body.flatMap(({ specifiers = [] }: Babel) => specifiers)) {
              const [taken, from] = [imports.get(each), scope.generateUid("from")];
              if (!taken) continue;
              node.body.push(parse(`import * as ${from} from ${text(taken.source)};`));
              links.push(`[${text(taken)}, ${from}]`);
            }
            node.body.unshift(parse(`__invigilLink([${links}]);`));
          },
          // The module is now CommonJS, whose imports Babel hoists with the priority 3.
          exit({ node }: Babel) {
            const args = `exports, ${text(exported)}, ${namesAllTypes}`;
            const start = parse(`const __invigilLink = require("${LINKER}")(${args});`);
            node.body.unshift({ ...start, _blockHoist: 4 });
          },
        },
      },
    };
  };

/** The nodes in which a binding is used, outside types. */
function valueUses({ referencePaths }: Babel): Babel[] {
  const isType = (path: Babel): boolean => path.isTSType() || path.isTSInterfaceDeclaration() || path.node.declare;
  return referencePaths.flatMap((path: Babel) => (path.findParent(isType) ? [] : [path.parent]));
}
