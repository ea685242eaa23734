import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The whole path of a program on PATH. */
export function onPath(name: string): string {
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)])
    .find((each) => existsSync(each));
  if (path === undefined) throw new Error(`${name} is not on PATH`);
  return path;
}
