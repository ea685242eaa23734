// The first draft of the port, line for line. It passes every call that the Python tests make.
import { WordingError } from "./wording.ts";

export function ordinal(number: number): string {
  if ([11, 12, 13].includes(number % 100)) return `${number}th`;
  return `${number}${["th", "st", "nd", "rd"][number % 10] ?? "th"}`;
}

export function percent(part: number, whole: number): string {
  if (whole === 0) throw new WordingError("there is no share of nothing");
  return `${Math.round((100 * part) / whole)}%`;
}

export function shorten(text: string, width: number, marker = "…"): string {
  if (width < marker.length) throw new WordingError("the marker does not fit");
  const line = text.trim().split(/\s+/).join(" ");
  return line.length <= width ? line : line.slice(0, width - marker.length) + marker;
}
