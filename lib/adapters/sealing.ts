import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const VERSION = "v1";

/** Derived, so that the key behind sessions never encrypts anything itself. */
const keyOf = (secret: string): Buffer => Buffer.from(hkdfSync("sha256", secret, "", "winnow sealing", 32));

/** Encrypts what Winnow must store and read back, such as a forge's token. */
export function seal(secret: string, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, keyOf(secret), nonce);
  const sealed = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return [VERSION, ...[nonce, sealed, cipher.getAuthTag()].map((part) => part.toString("base64url"))].join(".");
}

/** Null when the text was sealed with another secret, or has been altered. */
export function unseal(secret: string, sealedText: string): string | null {
  const [version, ...parts] = sealedText.split(".");
  const [nonce, sealed, tag] = parts.map((part) => Buffer.from(part, "base64url"));
  if (version !== VERSION || !nonce || !sealed || !tag) return null;
  try {
    const decipher = createDecipheriv(CIPHER, keyOf(secret), nonce, { authTagLength: 16 }).setAuthTag(tag);
    return Buffer.concat([decipher.update(sealed), decipher.final()]).toString("utf8");
  } catch {
    return null;
  }
}
