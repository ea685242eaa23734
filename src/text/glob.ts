// In a glob over ids only `*` (within one step), `**` (across steps) and `\` (the next character as it is) are special.
const TOKEN = /\\([\s\S])|(?<=^|\/)\*\*+\/|\*+|[\s\S]/g;

/** The one id that a glob names, or undefined if it has a wildcard. */
export function literalOf(glob: string): string | undefined {
  if (glob.replace(/\\[\s\S]/g, "").includes("*")) return undefined;
  return glob.replace(/\\([\s\S])/g, "$1");
}

/** A glob that matches this id and no other. */
export const globFor = (id: string): string => id.replace(/[\\*]/g, "\\$&");

/** A glob's UTF-16 code units, with undefined for each wildcard. */
export const unitsOf = (glob: string): (number | undefined)[] =>
  Array.from(glob.matchAll(TOKEN), ([token, escaped]) =>
    token.startsWith("*") ? undefined : (escaped ?? token).charCodeAt(0),
  );

export function globMatcher(glob: string): (id: string) => boolean {
  const source = glob.replace(TOKEN, (token, escaped: string | undefined) => {
    if (token === "*") return "[^/]*";
    if (token.startsWith("**")) return token.endsWith("/") ? "(?:.*/)?" : ".*";
    return (escaped ?? token).replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  const pattern = new RegExp(`^${source}$`, "s");
  return (id) => pattern.test(id);
}

/** A case's group is the first step of its id. */
export const groupOf = (id: string): string => (id.indexOf("/") > 0 ? id.slice(0, id.indexOf("/")) : "");
