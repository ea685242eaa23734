import type { Captured, CapturedKind } from "../../commands/capture/captured.ts";
import { counted, grouped, visible } from "../../text/visible.ts";
import type { Paint } from "./colour.ts";

const callsIn = (items: readonly { readonly calls: number }[]): number =>
  items.reduce((sum, { calls }) => sum + calls, 0);

/** `added` is how many of the inputs were new to the folder. */
export function printCaptured(folder: string, captured: Captured, added: number, paint: Paint): string {
  const { source, kinds, unwatched } = captured;
  const isCalled = ({ calls, leftOut }: CapturedKind): boolean => calls > 0 || leftOut.length > 0;
  const uncalled = kinds.filter((each) => !isCalled(each)).map(({ kind }) => kind);
  const inputs = kinds.reduce((sum, each) => sum + each.inputs.length, 0);
  const leftOut = callsIn(kinds.flatMap((each) => each.leftOut));
  const counts = [
    `${counted(inputs, "input")} from ${counted(callsIn(kinds), "call")}`,
    `${grouped(added)} new`,
    ...(leftOut > 0 ? [paint("yellow", `${counted(leftOut, "call")} left out`)] : []),
  ];
  return [
    `Calls to the public names of ${visible(source)}:`,
    ...kinds.filter(isCalled).flatMap((each) => kindLines(each, paint)),
    ...unwatched.map(({ name, why }) => `${paint("yellow", "!")} ${visible(name)}  not watched: ${visible(why)}`),
    ...(uncalled.length > 0 ? [`Never called by the tests: ${visible(uncalled.join(", "))}`] : []),
    `${visible(folder)}: ${counts.join(", ")}`,
  ].join("\n");
}

function kindLines({ kind, inputs, calls, carried, leftOut }: CapturedKind, paint: Paint): string[] {
  return [
    `${calls > 0 ? paint("green", "+") : paint("yellow", "!")} ${visible(kind)}  ${counted(inputs.length, "input")}`,
    ...(carried > 0 ? [`    ${counted(carried, "call")} kept in the setup or teardown of other inputs`] : []),
    ...leftOut.map((each) => `    ${counted(each.calls, "call")} left out: ${visible(each.why)}`),
  ];
}
