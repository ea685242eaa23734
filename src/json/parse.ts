import { type Json, type JsonObject, type Member, numberFrom, objectFrom, setMember } from "./value.ts";

export const DEFAULT_MAX_DEPTH = 1000;
/** The highest limit that a user may set: values are walked recursively, and much deeper ones overflow the stack. */
export const HIGHEST_MAX_DEPTH = 2000;

export interface ParseOptions {
  /** How deeply arrays and objects may nest. */
  readonly maxDepth?: number | undefined;
  /** Whether an object may name a member twice. Kept repeats are printed again; lookups see the last. */
  readonly repeats?: "keep" | "refuse" | undefined;
  /** Allows comments and trailing commas, as in files that people write. */
  readonly lenient?: boolean | undefined;
  /** @internal Called for each item of an array. */
  readonly onItem?: (() => void) | undefined;
  /** @internal Called now and then, with about the bytes that the value has taken so far, and the work of a pass over it, counted in arrays. */
  readonly onGrowth?: ((bytes: number, effort: number) => void) | undefined;
}

export class JsonSyntaxError extends SyntaxError {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

export const repeatedMember = (name: string, offset: number): JsonSyntaxError =>
  new JsonSyntaxError(`the member ${JSON.stringify(name)} is repeated`, offset);

export const NEVER_CLOSED = "a string is never closed";

/** Reads JSON text without losing a number's spelling, the order of members or a repeated member. */
export function parseJson(text: string, options: ParseOptions = {}): Json {
  const reader = new Reader(text, options);
  const value = reader.value(0);
  reader.skipSpace();
  if (reader.at < text.length) reader.unexpected("the end of the text");
  return value;
}

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;

const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const COMMENT = /\/\/[^\n\r]*|\/\*[\s\S]*?\*\//y;
const WORD = /[+-]?[\w.]{1,20}|[\s\S]/uy;

/** About the bytes of V8's heap that each takes. A new name may need a new shape of object, or a larger table. */
const COST = { scalar: 16, string: 40, container: 64, newName: 64, irregularMember: 320 };
/** V8 collects garbage far more slowly among long chains of objects, so a deep one counts several times. */
const LEVELS_PER_COUNT = 8;
/** Exact arithmetic on a longer number is slow. */
const LONG_NUMBER = 100_000;
const BYTES_PER_LOOK = 1024 * 1024;

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

// Names recur, and V8 stores a member far faster under a string that it has already interned.
const recentNames: string[] = new Array<string>(512).fill("");

/** A cursor over JSON text. */
export class Reader {
  at = 0;
  private readonly text: string;
  private readonly maxDepth: number;
  private readonly options: ParseOptions;
  /** The items so far of every array that is open. */
  private readonly items: Json[] = [];
  private itemCount = 0;
  private bytes = 0;
  private effort = 0;
  private nextLook = BYTES_PER_LOOK;

  constructor(text: string, options: ParseOptions) {
    this.text = text;
    this.options = options;
    this.maxDepth = options.maxDepth ?? DEFAULT_MAX_DEPTH;
  }

  value(depth: number): Json {
    const code = this.skipSpace();
    if (this.options.onGrowth) this.grow(code, depth);
    if (code === QUOTE) return this.string();
    if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
      if (depth >= this.maxDepth)
        throw new JsonSyntaxError(`nested past the limit of ${this.maxDepth} levels`, this.at);
      return code === OPEN_OBJECT ? this.object(depth + 1) : this.array(depth + 1);
    }
    if (code === 0x74) return this.word("true", true);
    if (code === 0x66) return this.word("false", false);
    if (code === 0x6e) return this.word("null", null);
    return this.number();
  }

  private grow(code: number, depth: number): void {
    const isContainer = code === OPEN_OBJECT || code === OPEN_ARRAY;
    if (isContainer) this.effort += 1 + Math.floor(depth / LEVELS_PER_COUNT);
    this.bytes += isContainer ? COST.container : code === QUOTE ? COST.string : COST.scalar;
    if (this.bytes >= this.nextLook) this.look();
  }

  private look(): void {
    this.nextLook = this.bytes + BYTES_PER_LOOK;
    this.options.onGrowth?.(this.bytes, this.effort);
  }

  /** Moves to the next token and gives its first code unit. */
  skipSpace(): number {
    const { text } = this;
    for (let at = this.at; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09) continue;
      COMMENT.lastIndex = at;
      if (code === 0x2f && this.options.lenient && COMMENT.test(text)) {
        at = COMMENT.lastIndex - 1;
        continue;
      }
      this.at = at;
      return code;
    }
    this.at = text.length;
    return -1;
  }

  unexpected(wanted: string): never {
    WORD.lastIndex = this.at;
    const word = WORD.exec(this.text)?.[0];
    const found = word === undefined ? "the end of the text" : JSON.stringify(this.withCuts(word));
    throw new JsonSyntaxError(`expected ${wanted}, found ${found}`, this.at);
  }

  /** Marks a word that is only a part of one, which may be a secret that must be masked. */
  private withCuts(word: string): string {
    const mark = (at: number): string => (word.length > 3 && /[\w+/=-]/.test(this.text.charAt(at)) ? "…" : "");
    return mark(this.at - 1) + word + mark(this.at + word.length);
  }

  private word<T>(word: string, value: T): T {
    if (!this.text.startsWith(word, this.at)) this.unexpected("a JSON value");
    this.at += word.length;
    return value;
  }

  private number(): Json {
    const { text, at: start } = this;
    let at = start;
    let whole = 0;
    let code = text.charCodeAt(at);
    for (; isDigit(code); code = text.charCodeAt(++at)) whole = whole * 10 + (code - 0x30);
    const digits = at - start;
    const goesOn = code === 0x2e || code === 0x65 || code === 0x45;
    if (!goesOn && (digits === 1 || (digits > 1 && digits < 16 && text.charCodeAt(start) !== 0x30))) {
      this.at = at;
      return whole;
    }
    NUMBER.lastIndex = start;
    if (!NUMBER.test(text)) this.unexpected("a JSON value");
    this.at = NUMBER.lastIndex;
    const number = numberFrom(text.slice(start, this.at));
    this.bytes += typeof number === "number" ? COST.scalar : COST.container;
    if (this.at - start > LONG_NUMBER) {
      this.effort += 4 * (this.at - start);
      this.look();
    }
    return number;
  }

  private string(): string {
    const { text, at: start } = this;
    let escaped = false;
    for (let at = start + 1; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        this.at = at + 1;
        return escaped ? this.unescape(start) : text.slice(start + 1, at);
      }
      if (code === BACKSLASH) {
        escaped = true;
        at++;
      } else if (code < 0x20) {
        throw new JsonSyntaxError("a string holds a line break or control character that is not escaped", at);
      }
    }
    throw new JsonSyntaxError(NEVER_CLOSED, start);
  }

  private unescape(start: number): string {
    try {
      return JSON.parse(this.text.slice(start, this.at)) as string;
    } catch {
      throw new JsonSyntaxError("a string holds a backslash that starts no JSON escape", start);
    }
  }

  /** Reads the name at the cursor, and the colon after it. */
  memberName(): string {
    if (this.text.charCodeAt(this.at) !== QUOTE) this.unexpected("a member's name in double quotes");
    const name = this.name();
    if (this.skipSpace() !== COLON) this.unexpected('":"');
    this.at++;
    return name;
  }

  private name(): string {
    const { text, at } = this;
    const slot = (text.charCodeAt(at + 1) * 31 + text.charCodeAt(at + 2) * 7 + text.charCodeAt(at + 3)) & 511;
    const recent = recentNames[slot] as string;
    let same = 0;
    while (same < recent.length && text.charCodeAt(at + 1 + same) === recent.charCodeAt(same)) same++;
    if (same === recent.length && text.charCodeAt(at + 1 + same) === QUOTE) {
      this.at = at + recent.length + 2;
      return recent;
    }
    const name = this.string();
    this.bytes += COST.newName;
    // Cache only names without escapes, which equal their source, and short ones, which V8 copies instead of slicing.
    if (name.length < 13 && name.length === this.at - at - 2) recentNames[slot] = name;
    return name;
  }

  /** Steps over the comma after an item; false at the end of the array or object. */
  more(close: number): boolean {
    const code = this.skipSpace();
    if (code !== COMMA && code !== close) this.unexpected(`"," or "${String.fromCharCode(close)}"`);
    this.at++;
    if (code === close) return false;
    return !(this.options.lenient && this.closes(close));
  }

  closes(close: number): boolean {
    if (this.skipSpace() !== close) return false;
    this.at++;
    return true;
  }

  private array(depth: number): Json[] {
    this.at++;
    if (this.closes(CLOSE_ARRAY)) return [];
    // An array that is grown by push keeps room for 17 items, and most in a suite have two or three.
    const { items, itemCount: start } = this;
    do {
      const item = this.value(depth);
      items[this.itemCount++] = item;
      this.options.onItem?.();
    } while (this.more(CLOSE_ARRAY));
    const end = this.itemCount;
    this.itemCount = start;
    return items.slice(start, end);
  }

  private object(depth: number): JsonObject {
    const object: Record<string, Json> = {};
    let members: Member[] | undefined;
    let bits = 0;
    this.at++;
    if (this.closes(CLOSE_OBJECT)) return object;
    do {
      this.skipSpace();
      const start = this.at;
      const name = this.memberName();
      const value = this.value(depth);
      // A one-word Bloom filter: a name can be a repeat only if its bit is set, so most objects skip the look-up.
      const bit = 1 << (name.charCodeAt(0) + name.length);
      const repeated = (bits & bit) !== 0 && Object.hasOwn(object, name);
      bits |= bit;
      if (repeated && this.options.repeats === "refuse") {
        throw repeatedMember(name, start);
      }
      if (repeated || isDigit(name.charCodeAt(0))) members ??= Object.entries(object);
      members?.push([name, value]);
      if (members) this.bytes += COST.irregularMember;
      setMember(object, name, value);
    } while (this.more(CLOSE_OBJECT));
    return members ? objectFrom(members) : object;
  }
}
