import { expect } from "vitest";
import { invigil } from "../../support/invigil.ts";

/** The names of the checks that doctor's output marks so. */
export function checksMarked(mark: "ok" | "FAIL" | "--", output) {
  return output
    .split("\n")
    .filter((line) => line.startsWith(`${mark} `))
    .map((line) => line.slice(6, 28).trim());
}

/** Runs doctor on an adapter, and sorts its checks by their marks. */
export async function doctor(command, options = {}) {
  const { status, output } = await invigil(["doctor", "--timeout", "3", "--", ...command], options);
  const [ok, failed, unchecked] = ["ok", "FAIL", "--"].map((mark) => checksMarked(mark, output));
  expect(ok.length + failed.length + unchecked.length, output).toBe(12);
  expect(output.match(/^ +Fix: \S/gm) ?? []).toHaveLength(failed.length);
  expect(status).toBe(failed.length > 0 ? 1 : 0);
  return { output: output.replaceAll("\n      ", " "), ok, failed, unchecked };
}
