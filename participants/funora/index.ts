// The entry point `invigil/funora`. Whatever is exported here has to keep working in every later release.
import { answerWith } from "./answer.ts";
import type { FunoraAnswer, FunoraCase } from "./protocol.ts";
import { vectorFiles } from "./vector-files.ts";

export { type FunoraAnswer, type FunoraCase, PROTOCOL } from "./protocol.ts";

/** Answers one case as the `invigil-funora` program does. Each call reads `FUNORA_SPEC_DIR` and the vector file anew. */
export function answer(testCase: FunoraCase): FunoraAnswer {
  return answerWith(vectorFiles(process.env.FUNORA_SPEC_DIR), testCase);
}
