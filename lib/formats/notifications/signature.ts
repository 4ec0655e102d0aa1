import { createHmac } from "node:crypto";

// Signing as in Standard Webhooks 1.0.

const SECRET_PREFIX = "whsec_";

export const writeSigningSecret = (key: Buffer): string => SECRET_PREFIX + key.toString("base64");

export function signatureHeaders(secret: string, id: string, at: Date, body: string): Record<string, string> {
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": `v1,${signature}` };
}
