/** Why a path may not be used inside a folder, or null. The reasons follow the path in a sentence. */
export function whyNotInside(path: string): string | null {
  if (/\p{Cc}/u.test(path)) return "holds a control character";
  if (/^(?:[/\\]|~[/\\]|[A-Za-z]:[/\\])/.test(path)) return "must be relative, not absolute";
  return path.split(/[/\\]/).includes("..") ? 'must not lead out through ".."' : null;
}

export function whyNotEvidence(path: string): string | null {
  if (path.length > 200) return "is longer than 200 characters";
  return whyNotInside(path);
}

const STARTED_APPLICATION = /^https?:\/\/(?:127\.0\.0\.1|localhost|\[::1\]):\$(?:\{PORT\}|PORT)(?=$|[/?])/i;

/** The path of an address on the application that the cycle starts. Null if it could lead anywhere else. */
export function pathOnApplication(address: string): string | null {
  const rest = address.replace(STARTED_APPLICATION, "");
  const path = rest !== address && !rest.startsWith("/") ? `/${rest}` : rest;
  return /^\/(?![/\\])\P{Cc}*$/u.test(path) ? path : null;
}
