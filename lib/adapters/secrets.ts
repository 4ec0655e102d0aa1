import { createHash, randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";

export const randomToken = (): string => randomBytes(32).toString("base64url");

/** Tokens are random and long, so a quick hash is enough to make a stolen database useless for signing in. */
export const hashToken = (token: string): string => createHash("sha256").update(token).digest("hex");

const SECRET_FILE = "secret.key";

export function replaceSecret(dataDir: string, secret: string): Promise<void> {
  return writeFile(join(dataDir, SECRET_FILE), secret, { mode: 0o600 });
}

/** The key behind sessions, generated on first use. */
export async function loadSecret(dataDir: string): Promise<string> {
  const file = join(dataDir, SECRET_FILE);
  if (!existsSync(file)) {
    // Linking fails if the file has appeared meanwhile, so processes that start together agree on one whole key.
    const draft = `${file}.${randomBytes(6).toString("hex")}`;
    await writeFile(draft, randomToken(), { mode: 0o600 });
    await link(draft, file).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST") throw error;
    });
    await rm(draft);
  }
  return (await readFile(file, "utf8")).trim();
}

const SCRYPT_COST = { N: 2 ** 15, r: 8, p: 3, maxmem: 128 * 1024 * 1024 };

function deriveKey(password: string, salt: string): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, 32, SCRYPT_COST, (error, key) => (error ? reject(error) : resolve(key)));
  });
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomToken();
  return `scrypt$${salt}$${(await deriveKey(password, salt)).toString("base64url")}`;
}

/** Takes as long without a stored hash as with one, so that timing does not tell which accounts exist. */
export async function verifyPassword(password: string, stored: string | null): Promise<boolean> {
  const [, salt = "", key = ""] = stored?.split("$") ?? [];
  const [derived, expected] = [await deriveKey(password, salt), Buffer.from(key, "base64url")];
  return derived.length === expected.length && timingSafeEqual(derived, expected);
}
