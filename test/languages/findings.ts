/** The names of the checks that doctor's output marks so. */
export function checksMarked(mark: "ok" | "FAIL" | "--", output) {
  return output
    .split("\n")
    .filter((line) => line.startsWith(`${mark} `))
    .map((line) => line.slice(6, 28).trim());
}
