import type { CaseDefinition, Json, Oracle } from "../../../suite/module-api.ts";
import type { SpecPart } from "../part.ts";
import { notesOf, type ReaderContext, type Vectors } from "./vectors.ts";

const suite = "canonical_form";

/**
 * A control for each section: an input that must be accepted. It is appended to the section's `reject` list, and each
 * refusal case asks it first. A participant that refuses it too would refuse anything, or reads some other file: the
 * Python package answers ValidationError to a dangling reference, just as it does to a float.
 */
const CONTROLS: Readonly<Record<string, Json>> = {
  serialize: { a: 1 },
  fingerprint: { account_id: "a", type: "order.created", entity_id: "1", entity_revision: "1" },
};

export function canonicalVectors(file: SpecPart, { withControls }: ReaderContext): Vectors {
  const cases: CaseDefinition[][] = [];
  const disclosed: Record<string, Json> = {};
  for (const [section, control] of Object.entries(CONTROLS)) {
    const accept = file.at(section).at("accept").items();
    const reject = file.at(section).at("reject").items();
    const controlReference = file.at(section).at("reject").at(reject.length).reference;
    cases.push(
      accept.map((vector) => ({
        ...common(section, vector),
        kind: section,
        input: { suite, vector: vector.reference },
        expect: acceptOracle(section, vector, accept),
      })),
      reject.map((vector) => {
        const refusal = { input: { suite, vector: vector.reference }, expect: { error: refusalOf(vector) } };
        const afterControl = {
          input: { suite, vector: controlReference, control: true },
          expect: { custom: { anything_but: refusalOf(vector) } },
          turns: [refusal],
        };
        return { ...common(section, vector), kind: `${section}_refuses`, ...(withControls ? afterControl : refusal) };
      }),
    );
    const controls = withControls ? [{ input: control }] : [];
    disclosed[section] = { accept: accept.map(inputOf), reject: [...reject.map(inputOf), ...controls] };
  }
  if (cases.flat().length === 0) file.reject("has no vectors");
  const version = file.at("canonical_form_version").value;
  return {
    cases: cases.flat(),
    disclosed: version === undefined ? disclosed : { canonical_form_version: version, ...disclosed },
  };
}

const inputOf = (vector: SpecPart): Json => ({ input: vector.at("input").present() });
const idOf = (section: string, vector: SpecPart): string => `${section}/${vector.at("name").text()}`;

const common = (section: string, vector: SpecPart): CaseDefinition => ({
  id: idOf(section, vector),
  tags: [suite],
  data: { vector: inputOf(vector) },
  ...notesOf(vector),
});

/** The first `expected` along the chain of `same_as`. If the chain has none, the two answers are compared. */
function acceptOracle(section: string, vector: SpecPart, siblings: readonly SpecPart[]): Oracle {
  const target = targetOf(vector, siblings);
  const chain = new Set([vector]);
  for (const link of chain) {
    if (link.at("expected").exists) return { value: link.at("expected").text() };
    chain.add(targetOf(link, siblings) ?? link.reject('has neither "expected" nor "same_as"'));
  }
  return { sameAs: idOf(section, target as SpecPart) };
}

function targetOf(vector: SpecPart, siblings: readonly SpecPart[]): SpecPart | undefined {
  const link = vector.at("same_as");
  if (!link.exists) return undefined;
  const target = siblings.find((sibling) => sibling !== vector && sibling.at("name").value === link.text());
  return target ?? link.reject("names no other accepted vector of its section");
}

function refusalOf(vector: SpecPart): string {
  if (vector.at("expected").exists) vector.at("expected").reject("is given for an input that must be refused");
  return vector.at("refuses_with").text();
}
