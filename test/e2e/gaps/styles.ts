// Writes gaps files as people do, in pieces that say whether an update has a reason to change them.
import fc from "fast-check";
import { OTHER_PLATFORM } from "./in-process.ts";

export const IDS = ["plain", "007", "1.10", "no", "a b", "a: b", "#x", "it's", "café", "g/1", "g/2", "g/3"];
const GONE = ["gone", "gone/*"];

const flag = fc.boolean();
const entry = fc.record({
  glob: fc.constantFrom(...IDS, ...GONE, "g/*"),
  quote: fc.constantFrom("", "'", '"'),
  above: flag,
  beside: flag,
});
const gap = fc.record({
  entries: fc.uniqueArray(entry, { minLength: 1, maxLength: 4, selector: ({ glob }) => glob }),
  list: fc.constantFrom("block", "flush", "line", "lines"),
  reason: fc.constantFrom(
    "Plain.",
    '"Quoted: yes"',
    "'It''s so' # why",
    "|\n@  One.\n\n@  # Two.",
    ">-\n@  Folded\n@  text.",
    "&anchor Named.",
  ),
  scope: fc.constantFrom(undefined, undefined, undefined, "flaky", "platform", "suite"),
  inBraces: flag,
  casesFirst: flag,
  above: flag,
});

export const plans = fc.record({
  gaps: fc.array(gap, { maxLength: 4 }),
  syntax: fc.constantFrom("yaml", "yaml", "json", "minified"),
  indent: fc.constantFrom(0, 2, 4),
  lineBreak: fc.constantFrom("\n", "\r\n"),
  encoding: fc.constantFrom("utf8", "utf8-bom", "utf16le"),
  markers: flag,
  formatLast: flag,
  endsWithBreak: flag,
});

const SCOPES = {
  flaky: ["flaky", "true"],
  platform: ["platform", `["${OTHER_PLATFORM}"]`],
  suite: ["suite", '"other"'],
};

/** The pieces of a file, each `[text, stays]`. `fails` tells whether a case fails. */
export function piecesOf(plan, fails) {
  const gaps = plan.gaps.map((each, at) => {
    const isElsewhere = each.scope === "platform" || each.scope === "suite";
    const entries = each.entries.map((item) => {
      const ids = item.glob === "g/*" ? IDS.slice(-3) : IDS.filter((id) => id === item.glob);
      const needed = ids.filter((id) => each.scope === "flaky" || fails(id));
      return {
        ...item,
        stays: isElsewhere || (ids.length > 0 && needed.length === ids.length),
        lives: isElsewhere || needed.length > 0,
      };
    });
    return { ...each, id: `gap-${at}`, entries, stays: entries.some(({ lives }) => lives) };
  });
  const pieces = plan.syntax === "yaml" ? yaml(plan, gaps) : json(plan, gaps);
  if (!plan.endsWithBreak) pieces.push([pieces.at(-1)[0].replace(/\n$/, ""), pieces.pop()[1]]);
  return pieces.map(([text, stays]) => [text.replaceAll("\n", plan.lineBreak), stays]);
}

function scalar({ glob, quote }) {
  if (quote === "" && /^[\w./é ]+$/.test(glob)) return glob;
  return quote === "'" ? `'${glob.replaceAll("'", "''")}'` : JSON.stringify(glob);
}

/** Commas may come and go with their neighbours. */
const inBrackets = (entries, text, comma) =>
  entries.flatMap((item, at) => [
    [at > 0 ? comma : "", false],
    [text(item), item.stays],
  ]);

function yaml({ indent, markers, formatLast }, gaps) {
  const [dash, key] = [" ".repeat(indent), " ".repeat(indent + 2)];
  const format = ["format:   invigil/gaps@1 # the format\n", true];
  const body = gaps.flatMap((each) => {
    const { id, stays, entries, list } = each;
    const above = each.above
      ? [
          ["\n", false],
          [`${dash}# About ${id}.\n`, true],
        ]
      : [];
    const scope = SCOPES[each.scope]?.join(": ");
    if (each.inBraces) {
      const start = `${dash}- {id: ${id},  reason: R, ${scope ? `${scope}, ` : ""}cases: [`;
      return [...above, [start, stays], ...inBrackets(entries, scalar, ", "), ["]} # braces\n", stays]];
    }
    const line = (item, before, after) => [
      ...(item.above
        ? [
            [`${key}  `, false],
            [`# Above ${item.glob}\n`, true],
          ]
        : []),
      [`${before}${scalar(item)}`, item.stays],
      [after, false],
      [item.beside ? "  # beside\n" : "\n", item.stays],
    ];
    const lists = {
      block: () => [["\n", stays], ...entries.flatMap((item) => line(item, `${key}  - `, ""))],
      flush: () => [["\n", stays], ...entries.flatMap((item) => line(item, `${key}- `, ""))],
      lines: () => [[" [\n", stays], ...entries.flatMap((item) => line(item, `${key}  `, ",")), [`${key}]\n`, stays]],
      // A list of one glob is written anew when the glob is spelt out.
      line: () => [
        [" [", entries.some((item) => item.stays)],
        ...inBrackets(entries, scalar, ", "),
        ["]", entries.some((item) => item.stays)],
        [" # one line\n", stays],
      ],
    };
    const cases = [[`${key}cases:`, stays], ...lists[list]()];
    const reason = [`${key}reason: ${each.reason.replaceAll("@", key)}\n${scope ? `${key}${scope}\n` : ""}`, stays];
    return [...above, [`${dash}- id: ${id}\n`, stays], ...(each.casesFirst ? [...cases, reason] : [reason, ...cases])];
  });
  return [
    [markers ? "%YAML 1.2\n---\n" : "# Known failures.\n", true],
    ...(formatLast ? [] : [format]),
    ["gaps:", true],
    [" # the list\n", true],
    ...body,
    ...(formatLast ? [format] : []),
    ...(markers ? [["# The end.\n...\n", true]] : []),
  ];
}

function json({ syntax, indent, markers }, gaps) {
  const at = (depth) => (syntax === "minified" ? "" : `\n${(indent === 0 ? "\t" : " ".repeat(indent)).repeat(depth)}`);
  const comment = (wanted, text, depth) =>
    wanted && syntax === "json"
      ? [
          [at(depth), false],
          [`// ${text}`, true],
        ]
      : [];
  const body = gaps.flatMap(({ id, stays, entries, list, scope, above }, index) => {
    const item = list === "line" ? "" : at(4);
    const member = scope ? `${at(3)}"${SCOPES[scope][0]}":${SCOPES[scope][1]},` : "";
    return [
      [index > 0 ? "," : "", false],
      ...comment(above, `About ${id}.`, 2),
      [at(2), false],
      [`{${at(3)}"id":"${id}",${at(3)}"reason" : "caf\\u00e9",${member}${at(3)}"cases": [`, stays],
      [item, false],
      ...inBrackets(
        entries,
        ({ glob, quote }) => (glob === "1.10" && !quote ? glob : JSON.stringify(glob)),
        `,${item}`,
      ),
      [`${item && at(3)}]${at(2)}}`, stays],
    ];
  });
  return [
    [`{${at(1)}"format":"invigil/gaps@1",${at(1)}"gaps": [`, true],
    ...body,
    [markers && gaps.length > 0 ? "," : "", false],
    [`${at(1)}]`, true],
    [`${at(0)}}\n`, true],
  ];
}

export const encode = (text, encoding) =>
  Buffer.from(encoding === "utf8" ? text : `\ufeff${text}`, encoding === "utf16le" ? encoding : "utf8");

export const decode = (bytes, encoding) => new TextDecoder(encoding === "utf16le" ? "utf-16le" : "utf-8").decode(bytes);
