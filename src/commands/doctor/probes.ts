import { jsonEqual, parseJson } from "../../json/index.ts";
import type { Answer } from "../../subject/answer.ts";
import type { RequestText } from "./adapter-process.ts";
import { question } from "./ask.ts";

/** One request, and a test that it was echoed unchanged. */
export interface Sample {
  readonly shown: string;
  question(kind: string): RequestText;
  isEchoed(answer: Answer): boolean;
}

export interface Probe {
  readonly check: string;
  readonly samples: readonly Sample[];
  readonly pipelined?: true;
  /** For an adapter without echo: whether any answer passes the check, or the check can only fail or be unchecked. */
  readonly withoutEcho?: "any-answer-passes" | "can-only-fail";
  readonly env?: NodeJS.ProcessEnv;
  readonly fix: string;
}

export function json(text: string, numbers: "value" | "typed" = "value"): Sample {
  return {
    shown: text,
    question: (kind) => question(kind, text),
    isEchoed: (answer) => answer.type === "value" && jsonEqual(parseJson(text), answer.value, { numbers }),
  };
}

function bytes(base64: string): Sample {
  return {
    shown: `the bytes ${base64}`,
    question: (kind) => `"kind":"${kind}","inputBase64":"${base64}"`,
    isEchoed: (answer) => answer.type === "bytes" && answer.base64 === base64,
  };
}

export const PROBES: readonly Probe[] = [
  {
    check: "pipelining",
    samples: Array.from({ length: 500 }, (_, at) => json(`"${at}${"-".repeat(at)}"`)),
    pipelined: true,
    withoutEcho: "any-answer-passes",
    fix:
      "Many requests come at once, and a read may end in the middle of one. Keep one buffered reader for the " +
      "whole run, take a line at a time, and give each answer the id of its own request.",
  },
  {
    check: "long lines",
    samples: [json(`"${"long ".repeat(200_000)}"`)],
    withoutEcho: "any-answer-passes",
    fix: "Read lines of any length. Go's bufio.Scanner stops at 64 KiB: use json.Decoder or bufio.Reader.",
  },
  {
    check: "UTF-8 in a C locale",
    // Reading and writing in the same wrong encoding would cancel out. The escaped copy exposes that.
    samples: [json('["é Ω 語 😀","\\u00e9 \\u03a9 \\u8a9e \\ud83d\\ude00"]')],
    withoutEcho: "can-only-fail",
    // Python takes a C locale to mean UTF-8, which would hide what it does under a Windows code page.
    env: { LC_ALL: "C", LANG: "C", PYTHONUTF8: "0", PYTHONIOENCODING: undefined },
    fix:
      'Name the encoding of both streams: open(0, encoding="utf-8") in Python, ' +
      "new InputStreamReader(System.in, UTF_8) and new PrintStream(System.out, true, UTF_8) in Java.",
  },
  {
    check: "big numbers",
    samples: ["9007199254740993", "-123456789012345678901234567890", "0.10000000000000000000001", "1e400"].map((text) =>
      json(text),
    ),
    fix:
      "Don't read numbers as 64-bit floats: parse_float in Python, Decoder.UseNumber in Go, serde_json's " +
      "arbitrary_precision in Rust, BigDecimal in Java, serve() in place of JSON.parse in JavaScript.",
  },
  {
    check: "1.0",
    samples: [json("1.0", "typed"), json("1", "typed")],
    fix: "Keep a number's text, or at least whether it was an integer or a decimal, and write it back that way.",
  },
  {
    check: "surrogates",
    samples: [json('"\\ud800"'), json('"\\udc00\\ud800"')],
    fix:
      "Write a lone surrogate as a \\u escape, since UTF-8 cannot hold it. Where strings cannot hold one either, " +
      "keep the input as JSON text: json.RawMessage in Go, RawValue in Rust.",
  },
  {
    check: "null, NUL, __proto__",
    samples: [json("null"), json('{"a":null}'), json('"a\\u0000b"'), json('{"__proto__":{"a":1}}')],
    fix:
      "Write null members (no omitempty in Go, serializeNulls in Gson), keep each string's length, " +
      "and don't copy members into a JavaScript object by assignment.",
  },
  {
    check: "bytes",
    samples: [bytes("/wD+gA0K+w==")],
    fix: "Answer inputBase64 with valueBase64, in standard Base64 with padding, and never decode the bytes as text.",
  },
];
