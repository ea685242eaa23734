import fc from "fast-check";

/** The lengths of the pieces that `cutAt` makes. */
export const cuts = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });

/** Bytes in pieces of these lengths, over and over. */
export function cutAt(bytes, lengths) {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += pieces.at(-1).length)
    pieces.push(bytes.subarray(at, at + lengths[pieces.length % lengths.length]));
  return pieces;
}
