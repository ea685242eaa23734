/** The calls that tests made to one public function, constructor, method or property. */
export interface CapturedKind {
  readonly kind: string;
  /** Each distinct input, as a line of JSON. */
  readonly inputs: readonly string[];
  /** How many calls gave those inputs. */
  readonly calls: number;
  readonly leftOut: readonly { readonly why: string; readonly calls: number }[];
}

/** What a run of a library's tests showed. */
export interface Captured {
  /** The file from which the library was imported. */
  readonly source: string;
  /** Those that were never called are here too. */
  readonly kinds: readonly CapturedKind[];
  /** The public names whose calls cannot be seen. */
  readonly unwatched: readonly { readonly name: string; readonly why: string }[];
}
