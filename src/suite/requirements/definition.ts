import type { Level } from "../../judge/level.ts";
import type { ImportRule, Reading } from "../import/rule.ts";

export interface WrittenRequirement {
  readonly id: string;
  readonly text: string;
  /** The default is that of the strongest keyword in the text, or else `must`. */
  readonly level?: Level | undefined;
  readonly section?: string | undefined;
}

/** Files in which each sentence with a keyword of BCP 14 is a requirement. */
export interface ProseSource {
  /** A glob over paths under the root. */
  readonly prose: string;
  readonly exclude?: ImportRule["exclude"];
  /** The default is that of the extension. */
  readonly as?: "markdown" | "text" | undefined;
}

/** Makes a requirement of each record of some data files. Its texts may hold bindings, as in an import rule. */
export interface RequirementRule
  extends Reading,
    Pick<ImportRule, "files" | "exclude" | "each" | "siblings" | "where"> {
  readonly id: string;
  readonly text: string;
  readonly level?: string | undefined;
  readonly section?: string | undefined;
}

/** The keys of a suite that say what its spec asks for. */
export interface RequirementsDefinition {
  readonly requirements?: readonly (WrittenRequirement | ProseSource | RequirementRule)[] | undefined;
  /** Why no case tests a requirement, which is cited by its id or by a quote. */
  readonly notTested?: readonly { readonly requirement: string; readonly reason: string }[] | undefined;
}
