const NAMED: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const REFERENCE = /&(?:(lt|gt|amp|quot|apos)|#(\d+)|#[xX]([\da-fA-F]+));/g;

/** Any character may be referred to, even one that XML forbids. An unknown reference stays as it is written. */
export function withReferencesRead(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(REFERENCE, (whole, name?: string, decimal?: string, hex?: string) => {
    if (name) return NAMED[name] ?? whole;
    const code = decimal ? Number(decimal) : Number(`0x${hex}`);
    return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}
