export type Groups = Readonly<Record<string, string | undefined>>;

/**
 * For a text that has both LF and CRLF, and is matched with LF for both: gives the function that puts the CRs back
 * into the groups of a match, which has indices. A record whose own line ends are LF means the CRLF in its fields.
 */
export function crlfRestorer(mixed: string): (match: RegExpExecArray) => Groups {
  const crlfs = new Set(Array.from(mixed.matchAll(/\r\n/g), ({ index }, earlier) => index - earlier));
  return ({ 0: whole, index, input, indices, groups = {} }) => {
    const ranges = Object.entries(indices?.groups ?? {}).filter(([, range]) => range !== undefined);
    const own = Array.from(
      input.slice(index, index + whole.length + 1).matchAll(/\n/g),
      (end) => index + end.index,
    ).filter((at) => !ranges.some(([, [start, end]]) => start <= at && at < end));
    // The CR of a line end that follows a group may be that group's last character.
    const certain = own.filter((at) => !ranges.some(([, [, end]]) => end === at));
    if ((certain.length > 0 ? certain : own).some((at) => crlfs.has(at))) return groups;
    const restored = ranges.map(([name, [start, end]]) => {
      const text = input.slice(start, end).replace(/\n/g, (lf, at: number) => (crlfs.has(start + at) ? "\r\n" : lf));
      return [name, crlfs.has(end) && own.includes(end) ? `${text}\r` : text];
    });
    return Object.fromEntries(restored);
  };
}
