import { arrayIndex, type Path } from "./pointer.ts";
import { isArray, isObject, type Json, type Member, memberOf, membersOf, objectFrom } from "./value.ts";

/**
 * A copy of `root` with `replacement` at `path`, or with that part removed if `replacement` is undefined. The last step
 * may be a new member, or `-` to append. Returns undefined if the path does not exist.
 */
export function withValueAt(root: Json, path: Path, replacement: Json | undefined): Json | undefined {
  const [step, ...rest] = path;
  if (step === undefined) return replacement;
  const removing = rest.length === 0 && replacement === undefined;
  const rewrite = (old: Json | undefined): Json | undefined => {
    if (rest.length === 0) return replacement;
    return old === undefined ? undefined : withValueAt(old, rest, replacement);
  };

  if (isArray(root)) {
    const at = step === "-" ? root.length : arrayIndex(step);
    if (at === undefined || (step !== "-" && at >= root.length)) return undefined;
    if (removing) return at < root.length ? root.toSpliced(at, 1) : undefined;
    const item = rewrite(root[at]);
    return item === undefined ? undefined : root.toSpliced(at, 1, item);
  }
  if (!isObject(root)) return undefined;
  const name = String(step);
  const old = memberOf(root, name);
  const members = membersOf(root);
  if (removing) return old === undefined ? undefined : objectFrom(members.filter(([other]) => other !== name));
  const item = rewrite(old);
  if (item === undefined) return undefined;
  if (old === undefined) return objectFrom([...members, [name, item]]);
  return objectFrom(members.map((member): Member => (member[0] === name ? [name, item] : member)));
}
