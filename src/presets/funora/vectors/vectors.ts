import type { CaseDefinition, JsonObject } from "../../../suite/module-api.ts";
import type { SpecPart } from "../part.ts";
import type { Registry } from "../registry.ts";

/** The result of reading one vector file. */
export interface Vectors {
  readonly cases: CaseDefinition[];
  /** The file's inputs without its names, comments and oracles. Absent where the cases carry their own input. */
  readonly disclosed?: JsonObject;
}

export interface ReaderContext {
  readonly registry: Registry;
  /** Whether each refusal case first asks for an input that must be accepted. */
  readonly withControls: boolean;
  /** Another file of the specification. */
  read(path: string): Promise<SpecPart>;
}

export type VectorReader = (file: SpecPart, context: ReaderContext) => Vectors | Promise<Vectors>;

/** The description and source location that a case takes from its vector. */
export function notesOf(vector: SpecPart): Pick<CaseDefinition, "description" | "place"> {
  const why = vector.at("why").value;
  return { description: typeof why === "string" ? why : undefined, place: vector.place };
}
