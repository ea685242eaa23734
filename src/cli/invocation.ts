import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { identityOf } from "../files/destination.ts";
import { foldersUpFrom } from "../files/folders.ts";
import { shownPath } from "../files/read.ts";

/** The shortest words that start this very copy of the program again, from the same shell and folder. */
export function invocation(): string[] {
  const script = process.argv[1] as string;
  const isThisCopy = (file: string | undefined): boolean =>
    file !== undefined && identityOf(file) === identityOf(script);
  // Only where it is installed: anywhere else, npx would look for the name in the registry.
  const modules = foldersUpFrom(process.cwd())
    .map((folder) => join(folder, "node_modules"))
    .find((folder) => existsSync(join(folder, ".bin/invigil")));
  if (modules && isThisCopy(join(modules, "invigil/dist/invigil.cjs"))) return ["npx", "invigil"];
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    // A package manager adds these for the one command that it runs.
    .filter((folder) => process.env.npm_execpath === undefined || !folder.includes("node_modules"))
    .map((folder) => join(folder, "invigil"))
    .find((file) => existsSync(file));
  return isThisCopy(onPath) ? ["invigil"] : ["node", shownPath(script)];
}
