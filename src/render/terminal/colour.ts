import { styleText } from "node:util";

export type Style = "red" | "green" | "yellow" | "cyan" | "dim" | "bold";
export type Paint = (style: Style, text: string) => string;

const plain: Paint = (_, text) => text;

export function paintFor(stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv): Paint {
  const forced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== "0";
  const wanted = forced || (stream.isTTY === true && env.TERM !== "dumb" && env.FORCE_COLOR !== "0");
  return wanted && !env.NO_COLOR ? (style, text) => styleText(style, text, { validateStream: false }) : plain;
}
