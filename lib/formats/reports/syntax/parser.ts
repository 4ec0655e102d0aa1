/** Takes a text in pieces, which may end anywhere. */
export interface Parser<T> {
  write(text: string): void;
  end(): T;
}

/** V8 keeps a whole chunk alive for as long as any slice of it. Slicing a joined string makes it copy first. */
export const detached = (text: string): string => (text.length < 13 ? text : ` ${text}`.slice(1));

export function countLineEnds(text: string, from = 0): number {
  let count = 0;
  for (let at = text.indexOf("\n", from); at !== -1; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
