import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { ServiceError } from "../errors";

/** One request from a forge. */
export interface WebhookDelivery {
  headers: Headers;
  body: Buffer;
}

/** By what it looks like, since some senders label JSON as a form. */
function payloadOf(body: Buffer): Buffer {
  const text = body.toString();
  return text.startsWith("payload=") ? Buffer.from(new URLSearchParams(text).get("payload") ?? "") : body;
}

/** GitHub signs the body. So does Gitea, except that of a form it signs the payload inside. */
export function isSignedWith(secret: string, { headers, body }: WebhookDelivery): boolean {
  const hex = /^sha256=([0-9a-f]{64})$/i.exec(headers.get("x-hub-signature-256") ?? "")?.[1];
  if (!hex) return false;
  const signs = (bytes: Buffer): boolean =>
    timingSafeEqual(createHmac("sha256", secret).update(bytes).digest(), Buffer.from(hex, "hex"));
  return signs(body) || signs(payloadOf(body));
}

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const payloadSchema = z.object({
  repository: optional(z.object({ full_name: z.string() })),
  ref: optional(z.string()),
  pull_request: optional(z.object({ number: z.int32().positive() })),
});

/** Where to look. Nothing else in a payload is believed, so one that is late, repeated or replayed does no harm. */
export interface Hint {
  sender: string;
  event: string;
  repository?: string;
  ref?: string;
  pullRequest?: number;
}

export function hintOf({ headers, body }: WebhookDelivery): Hint {
  let payload: z.output<typeof payloadSchema>;
  try {
    payload = payloadSchema.parse(JSON.parse(payloadOf(body).toString()));
  } catch {
    throw new ServiceError("invalid", "The delivery's payload is not a JSON object.");
  }
  const event = headers.get("x-github-event") ?? "";
  if (!/^\w{1,60}$/.test(event)) throw new ServiceError("invalid", "The X-GitHub-Event header must name the event.");
  return {
    sender: ["Forgejo", "Gitea"].find((name) => headers.has(`x-${name}-event`)) ?? "GitHub",
    event,
    repository: payload.repository?.full_name,
    ref: payload.ref,
    pullRequest: payload.pull_request?.number,
  };
}
