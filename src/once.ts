/** Calls `make` when its result is first asked for, and keeps the result. */
export function once<T>(make: () => T): () => T {
  let kept: { readonly result: T } | undefined;
  return () => {
    kept ??= { result: make() };
    return kept.result;
  };
}
