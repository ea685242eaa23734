import * as yaml from "yaml";
import { InvigilError, printPlace } from "../../errors.ts";
import { DEFAULT_MAX_DEPTH, type Json, type Member, numberFrom, objectFrom, type Path } from "../../json/index.ts";
import { type Document, type FormatOptions, placesIn } from "../document.ts";
import { markedKey } from "./marks.ts";
import { findLikelyMistake, hasLeadingZero, yamlHint } from "./yaml-mistakes.ts";
import { yamlOutline } from "./yaml-outline.ts";

/** How many values aliases may add. Sharing a fixture stays far below this; an alias bomb exceeds it at once. */
const ALIAS_BUDGET = 1_000_000;
/** Text counts as one value for this many characters, or a bomb could be made of one long string. */
const CHARACTERS_PER_VALUE = 100;

const MAX_WARNINGS = 5;

const LABELS: ReadonlySet<string> = new Set(["id", "name", "kind", "tags", "requires"]);

/** A lone `!` makes a scalar text. */
const CORE_TAG = /^(?:!|tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq))$/;

/** The core schema allows `!!float 1`, and the parser doesn't. Without the tag, its own integers match first. */
const WHOLE_FLOAT: yaml.ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  test: /^[-+]?\d+$/,
  resolve: Number,
};

/** YAML 1.2 with the core schema, whatever the file's directives say. Repeated keys are checked below. */
const OPTIONS = {
  schema: "core",
  merge: false,
  uniqueKeys: false,
  prettyErrors: false,
  customTags: [WHOLE_FLOAT],
} satisfies yaml.ParseOptions & yaml.SchemaOptions;

/** Zero or more documents, as a list. */
export const parseStream = (file: string, source: string, options: FormatOptions): Document =>
  parse(file, source, options, true);

export function parse(file: string, source: string, options: FormatOptions, isStream = false): Document {
  // YAML allows a lone CR as a line break, and the parser doesn't.
  const text = source.includes("\n") ? source : source.replaceAll("\r", "\n");
  const placeOf = placesIn(file, text);
  const refuse = (offset: number, message: string, hint?: string): never => {
    throw new InvigilError(message, { place: placeOf(offset), hint });
  };
  const maxDepth = options.maxDepth ?? DEFAULT_MAX_DEPTH;
  const stream = isStream ? yaml.parseAllDocuments(text, OPTIONS) : [yaml.parseDocument(text, OPTIONS)];
  const contents = stream[0]?.contents ?? null;
  const error = ("empty" in stream ? [stream] : stream)
    .map(({ errors, warnings }) => errors[0] ?? warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED"))
    .find(Boolean);
  if (error?.code === "MULTIPLE_DOCS")
    refuse(
      error.pos[0],
      "holds a second YAML document",
      'Remove this "---". An import rule reads several with "as: yaml-stream".',
    );
  if (error?.code === "RESOURCE_EXHAUSTION") refuse(error.pos[0], "is nested too deeply for YAML", "Use JSON.");
  if (error) {
    const [at] = error.pos;
    const hint = text.startsWith("${", at - 1)
      ? 'Inside { } and [ ], text with "${" needs quotes.'
      : yamlHint(error, text);
    refuse(at, `not valid YAML: ${error.message}`, hint);
  }

  const anchors = new Map<string, yaml.ParsedNode>();
  const targets = new Map<yaml.Alias, yaml.ParsedNode | undefined>();
  const warnings: string[] = [];
  let budget = ALIAS_BUDGET;
  /** How many keys and labels the current node is in. They are always text. */
  let inName = 0;
  let isYaml11 = false;

  /** `via` is the outermost alias that led here. */
  const convert = (node: yaml.ParsedNode | null, depth: number, via?: yaml.ParsedNode): Json => {
    if (node === null) return null;
    const [start] = node.range;
    if (via && --budget < 0) refuse(via.range[0], `aliases expand past the limit of ${ALIAS_BUDGET} values`);
    if (depth > maxDepth) refuse(start, `nested past the limit of ${maxDepth} levels`, "Raise it with --max-depth N.");
    if (yaml.isAlias(node)) {
      if (!targets.has(node)) targets.set(node, anchors.get(node.source));
      const target =
        targets.get(node) ??
        refuse(start, `the alias *${node.source} has no anchor`, 'Text that starts with "*" needs quotes.');
      if (target.range[0] <= start && start < target.range[1]) refuse(start, "an alias is inside its own anchor");
      return convert(target, depth, via ?? node);
    }
    const mistake =
      via || warnings.length >= MAX_WARNINGS || (inName > 0 && hasLeadingZero(node))
        ? undefined
        : findLikelyMistake(node);
    if (mistake) warnings.push(`${printPlace(placeOf(start))}  ${mistake}`);
    if (node.anchor && !via) anchors.set(node.anchor, node);
    if (node.tag && !CORE_TAG.test(node.tag)) {
      refuse(start, `JSON cannot hold the tag ${node.tag}`, 'Text that starts with "!" needs quotes.');
    }
    if (yaml.isSeq(node)) return node.items.map((item) => convert(item, depth + 1, via));
    if (yaml.isMap(node)) {
      const names = new Set<string>();
      const members = node.items.map(({ key, value }): Member => {
        const written = convertName(key, depth + 1, via);
        const typed = typeof written === "string" ? written : nameOf(key);
        const at = key?.range[0] ?? start;
        if (typed === undefined) return refuse(at, "a key must be text", 'Text that starts with "{" needs quotes.');
        const name = options.marked ? markedKey(written, typed) : typed;
        if (names.has(name)) refuse(at, `the key ${JSON.stringify(name)} is repeated`);
        names.add(name);
        return [name, (LABELS.has(name) ? convertName : convert)(value, depth + 1, via)];
      });
      return objectFrom(members);
    }
    if (via) budget -= Math.floor(node.source.length / CHARACTERS_PER_VALUE);
    const older = isYaml11 ? readAsYaml11(node) : undefined;
    if (older !== undefined) return older;
    if (typeof node.value !== "number") return node.value as Json;
    if (!options.exact && hasLeadingZero(node)) return node.source;
    const isWholeFloat = node.tag === WHOLE_FLOAT.tag && WHOLE_FLOAT.test?.test(node.source);
    const spelling =
      jsonSpelling(isWholeFloat ? `${node.source}.0` : node.source) ??
      refuse(start, `JSON cannot hold ${node.source}`, "If it is text, put it in quotes.");
    return numberFrom(spelling);
  };

  const convertName: typeof convert = (...args) => {
    inName++;
    const name = convert(...args);
    inName--;
    return name;
  };

  const find = (path: Path): { start: number; node: unknown } => {
    const top = isStream ? stream[Number(path[0])]?.contents : contents;
    let [start, node]: [number, unknown] = [top?.range[0] ?? 0, top];
    for (const step of path.slice(isStream ? 1 : 0)) {
      if (yaml.isAlias(node)) node = targets.get(node);
      const pair = yaml.isMap(node) ? node.items.find(({ key }) => nameOf(key) === String(step)) : undefined;
      const head = pair ? pair.key : yaml.isSeq(node) ? node.items[Number(step)] : undefined;
      if (!yaml.isNode(head)) return { start, node: undefined };
      [start, node] = [head.range?.[0] ?? start, pair ? pair.value : head];
    }
    return { start, node: yaml.isAlias(node) ? targets.get(node) : node };
  };

  const values = stream.map((document) => {
    anchors.clear();
    isYaml11 = Boolean(options.marked) && document.directives.yaml.version === "1.1";
    return convert(document.contents, 0);
  });
  return {
    value: isStream ? values : options.marked && contents === null ? { "!!empty": true } : (values[0] as Json),
    warnings,
    at: (path) => placeOf(find(path).start),
    spelling: (path) => nameOf(find(path).node),
    outline: () => (isStream ? undefined : yamlOutline(text, contents, new Set(targets.values()))),
  };
}

/** A scalar as it was typed, so that the keys `1.0` and `null` stay what they look like. */
const nameOf = (node: unknown): string | undefined => (yaml.isScalar(node) ? node.source : undefined);

/** The JSON text nearest to a YAML number's, with the same exact value. */
function jsonSpelling(source: string): string | undefined {
  if (/^0[xo]/.test(source)) return String(BigInt(source));
  const parts = /^(?:\+|(-))?0*(\d*)(\.\d*)?([eE][+-]?\d+)?$/.exec(source);
  if (!parts) return undefined;
  const [, sign = "", whole, fraction = "", power = ""] = parts;
  return `${sign}${whole || "0"}${fraction === "." ? ".0" : fraction}${power}`;
}

const { tags } = new yaml.Schema({ schema: "yaml-1.1" });

/** What YAML 1.1 makes of a scalar, if 1.2 made something else of it. A number or a date is its text under its tag. */
function readAsYaml11({ type, tag: given, source, value }: yaml.Scalar.Parsed): Json | undefined {
  if (type !== "PLAIN" || given) return undefined;
  const tag = tags.find((each) => each.default && each.test?.test(source)) as yaml.ScalarTag | undefined;
  const resolved = tag ? tag.resolve(source, () => {}, {}) : source;
  const meant = yaml.isScalar(resolved) ? resolved.value : resolved;
  if (Object.is(meant, value)) return undefined;
  if (typeof meant === "boolean" || typeof meant === "string") return meant;
  return { [`!!${tag?.tag.split(":").at(-1)}`]: source };
}
