import type { Json } from "../json/index.ts";

/** Throw one to say that the library refused the input. Any other error is a fault, and never a pass. */
export class Refusal extends Error {
  /** Anything that JSON can hold, for a suite's `error` pattern to judge. */
  declare readonly invigilData?: unknown;

  constructor(name: string, message = "", data?: unknown) {
    super(message);
    if (data !== undefined) this.invigilData = data;
    this.name = name;
  }

  /** Marks a refusal, since `instanceof` fails for one from another installed copy of this package. */
  get invigilRefusal(): true {
    return true;
  }
}

/** Throw one for a case that the library doesn't implement. It counts only if that gap covers the case. */
export class Skip extends Error {
  readonly invigilGap: string;

  constructor(gap: string) {
    super(`skipped, citing the gap "${gap}"`);
    this.invigilGap = gap;
  }
}

export interface Context {
  readonly kind: string;
  /** The time that the case sets (RFC 3339), if it does. */
  readonly now: string | undefined;
  /** The folder of the suite's shared files, if it has any. */
  readonly resources: string | undefined;
  /** The address of the case's scripted server, with no trailing slash, if it has one. */
  readonly url: string | undefined;
  /** An empty folder that lasts for the attempt, restarts included, if the case asks for one. */
  readonly folder: string | undefined;
  /** 0 for a plain case or an opening, then 1, 2, … */
  readonly turn: number;
  /** Whether no request of the case follows: true for a plain case and for a conversation's final turn. */
  readonly last: boolean;
  /** Empty at first, and kept from turn to turn of one conversation. */
  // biome-ignore lint/suspicious/noExplicitAny: the adapter's author knows what is kept here
  readonly state: Record<string, any>;
}

/** Bytes arrive, and may be returned, as a `Uint8Array`. */
// biome-ignore lint/suspicious/noExplicitAny: the adapter's author knows the input's type, and declares it
export type Handler = (input: any, context: Context) => unknown;

type ErrorClass = abstract new (...args: never[]) => unknown;

export interface HandlerOptions {
  /** The optional features that the library has. Without a list it claims them all. */
  readonly features?: readonly string[] | undefined;
  /**
   * `exact` (the default) hands over a `JsonNumber` wherever a double would change a number's value or spelling.
   * `native` hands over what `JSON.parse` would give.
   */
  readonly numbers?: "exact" | "native" | undefined;
  /** `strings` sends NaN and the infinities as "NaN", "Infinity" and "-Infinity". By default they are a fault. */
  readonly nonFinite?: "fault" | "strings" | undefined;
  /** The library's own error class, a list of them, or a test: an error that fits is a refusal under its name. */
  readonly refuses?:
    | ErrorClass
    | readonly ErrorClass[]
    | ((error: unknown) => boolean | PromiseLike<boolean>)
    | undefined;
}

export interface ServeOptions extends HandlerOptions {
  readonly name: string;
  readonly version?: string | undefined;
  /** Passed to a suite's `nativeReport`. */
  readonly info?: Json | undefined;
  readonly kinds: Readonly<Record<string, Handler>>;
  /** How many async handlers may run at once. The default is 1. */
  readonly concurrency?: number | undefined;
}
