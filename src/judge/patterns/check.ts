import { messageOf } from "../../errors.ts";
import {
  isArray,
  isNumber,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  membersOf,
  type Path,
  printJson,
  quote,
} from "../../json/index.ts";
import { suggestion } from "../../text/nearest.ts";
import { regexFrom } from "./regex.ts";
import {
  ANY,
  isTestKey,
  isTestName,
  JSON_TYPES,
  memberName,
  type Shape,
  shapeBelow,
  TESTS,
  type TestName,
} from "./syntax.ts";
import { asText, NAME, soleName, variableNamesIn } from "./variables.ts";

/** A part of a case that is being checked. The parts are checked in the order in which they are judged. */
export interface Checked {
  readonly path: Path;
  /** The names that have a value by now, to which `$save` adds. Undefined where braces are plain text. */
  readonly names: Set<string> | undefined;
  /** What makes a save ambiguous here, if anything does. */
  readonly under?: string | undefined;
  /** `message` is the end of "the case …". */
  refuse(path: Path, message: string, hint?: string): never;
}

export const inside = (site: Checked, ...steps: Path): Checked => ({ ...site, path: [...site.path, ...steps] });

/** Refuses a `{{NAME}}`, anywhere in the data, that has no value by now. */
export function checkNames(data: Json | undefined, site: Checked): void {
  const { names } = site;
  if (names === undefined) return;
  if (isArray(data)) for (const [at, item] of data.entries()) checkNames(item, inside(site, at));
  if (isObject(data))
    for (const member of membersOf(data)) for (const part of member) checkNames(part, inside(site, member[0]));
  // Under the command transport, an answer has the text {{home}} in place of that folder.
  const isKnown = (name: string): boolean =>
    names.has(name) || (name === "home" && site.path.some((step) => step === "expect" || step === "tolerate"));
  const unknown = typeof data === "string" ? variableNamesIn(data).find((name) => !isKnown(name)) : undefined;
  if (unknown === undefined) return;
  const hint = [suggestion(unknown, [...names]), "A name is saved before it is used. A plain {{ is written {{{{."];
  site.refuse(site.path, `uses the unknown name {{${unknown}}}`, hint.filter(Boolean).join(" "));
}

/** Matching takes many stack frames for each level. */
const MAX_LEVELS = 200;

/** Refuses a pattern that is malformed, or that names what a value of this shape never has. */
export function checkPattern(pattern: Json, shape: Shape, site: Checked): void {
  if (site.path.length > MAX_LEVELS)
    site.refuse(
      site.path,
      `has a pattern nested past the limit of ${MAX_LEVELS} levels`,
      "Put deep data under $equals.",
    );
  const keys = isObject(pattern) ? Object.keys(pattern) : [];
  if (keys.some(isTestKey)) {
    checkTests(pattern as JsonObject, shape, site);
    return;
  }
  const isName = typeof pattern === "string" && site.names !== undefined && soleName(pattern) !== undefined;
  if (!isName && ((shape.items && !isArray(pattern)) || (shape.members && !isObject(pattern)))) {
    site.refuse(
      site.path,
      `has ${printJson(pattern).slice(0, 60)} in a pattern, which can never match a ${shape.items ? "list" : "map"}`,
      shape.items && isNumber(pattern) ? `To count the items, write { $length: ${printJson(pattern)} }.` : undefined,
    );
  }
  if (!isName && shape.oneOf && !shape.oneOf.some((value) => jsonEqual(value, pattern))) {
    const found = `${site.path.findLast((step) => typeof step === "string" && !isTestKey(step))}: ${printJson(pattern).slice(0, 60)}`;
    site.refuse(
      site.path,
      `has ${found} in a pattern, which can never match`,
      `It may be ${shape.oneOf.map((value) => printJson(value)).join(" or ")}.`,
    );
  }
  if (isArray(pattern)) {
    for (const [at, item] of pattern.entries()) checkPattern(item, shapeBelow(shape, at), inside(site, at));
  } else if (isObject(pattern)) {
    for (const [key, part] of membersOf(pattern)) checkMember(key, part, shape, inside(site, key));
  } else checkNames(pattern, site);
}

function checkMember(key: string, pattern: Json, shape: Shape, site: Checked): void {
  const name = memberName(key);
  if (shape.members && !Object.hasOwn(shape.members, name)) {
    const hint = suggestion(name, Object.keys(shape.members));
    site.refuse(site.path, `has the unknown member ${quote(name)} in a pattern`, hint);
  }
  checkNames(key, site);
  checkPattern(pattern, shapeBelow(shape, name), site);
}

function checkTests(tests: JsonObject, shape: Shape, site: Checked): void {
  const keys = Object.keys(tests);
  const unknown = keys.find((key) => isTestKey(key) && !isTestName(key));
  if (unknown !== undefined) {
    const hint = `${suggestion(unknown, Object.keys(TESTS))} A member of that name is written $${unknown}.`;
    site.refuse([...site.path, unknown], `has the unknown test ${quote(unknown)}`, hint);
  }
  const member = keys.find((key) => !isTestKey(key));
  if (member !== undefined) {
    const hint = "A map holds either tests or members. $allOf joins two patterns for one value.";
    site.refuse([...site.path, member], `mixes tests with the member ${quote(member)}`, hint);
  }
  if (keys.includes("$absent") && keys.length > 1) {
    const hint = "For a member that may be missing, write $anyOf: [{ $absent: true }, …].";
    site.refuse([...site.path, "$absent"], "has $absent beside another test, so that nothing can match", hint);
  }
  for (const [test, argument] of membersOf(tests)) checkTest(test as TestName, argument, shape, inside(site, test));
}

function checkTest(test: TestName, argument: Json, shape: Shape, site: Checked): void {
  const need = (isRight: boolean, what: string): void => {
    if (!isRight) site.refuse(site.path, `has ${test}: ${printJson(argument).slice(0, 60)}, which must be ${what}`);
  };
  const { takes } = TESTS[test];
  if (takes !== "pattern" && takes !== "patterns") checkNames(argument, site);
  switch (takes) {
    case "pattern":
      if (test === "$length") checkPattern(argument, ANY, site);
      else checkPattern(argument, test === "$not" ? shape : shapeBelow(shape, 0), { ...site, under: test });
      break;
    case "patterns":
      need(isArray(argument) && argument.length > 0, "a list of one pattern or more");
      for (const [at, part] of (argument as Json[]).entries()) {
        const under = test === "$anyOf" ? test : site.under;
        checkPattern(part, test === "$firstItems" ? shapeBelow(shape, at) : shape, { ...inside(site, at), under });
      }
      break;
    case "type":
      need(
        JSON_TYPES.some((type) => type === (argument ?? "null")),
        `one of ${JSON_TYPES.join(", ")}`,
      );
      break;
    case "regex":
      need(typeof argument === "string" || isNumber(argument), "text");
      try {
        regexFrom(asText(argument), site.names && new Map());
      } catch (error) {
        need(false, `a regular expression (${messageOf(error).split(": ").at(-1)})`);
      }
      break;
    case "number":
      need(isNumber(argument) || (site.names !== undefined && soleName(asText(argument)) !== undefined), "a number");
      break;
    case "true":
      need(argument === true, "true. For a member that must be there, write $not: { $absent: true }");
      break;
    case "name":
      need(typeof argument === "string" && NAME.test(argument), "a name of letters, digits, _ and -");
      checkSave(argument as string, site);
  }
}

function checkSave(name: string, { path, names, under, refuse }: Checked): void {
  if (under) refuse(path, `saves {{${name}}} under ${under}, where no one value is meant`);
  if (names?.has(name)) refuse(path, `saves {{${name}}}, which already has a value`, "Choose another name.");
  names?.add(name);
}
