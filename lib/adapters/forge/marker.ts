/** Encoded, so that no marker can end the comment that hides it. */
const hidden = (marker: string): string => `<!-- winnow ${encodeURIComponent(marker)} -->`;

/** The marker comes first, where neither shortening nor an unclosed code block can touch it. */
export const withMarker = (marker: string, body: string): string => `${hidden(marker)}\n\n${body}`;

export const hasMarker = (body: string | null | undefined, marker: string): boolean =>
  body?.startsWith(hidden(marker)) ?? false;
