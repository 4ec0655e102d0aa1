import type { Subject, WrittenFile } from "@/lib/engines/verification/probes/model";
import { outcomeOfReply } from "@/lib/engines/verification/probes/oracle/outcome";
import type { HttpCall } from "@/lib/formats/verification/model";
import { jsonIn } from "@/lib/formats/verification/reply";
import { isRecord } from "@/lib/formats/yaml";

type Order = Record<string, unknown>;
/** Text is sent as it is. */
type Answer = [status: number, body: unknown];

export interface Exchange {
  method: string;
  path: string;
  id: string | undefined;
  token: string | undefined;
  /** Undefined if the body is not JSON. */
  body: unknown;
  orders: Order[];
}

/** How a toy differs from an honest service for orders. */
export interface Quirks {
  /** Answers first, if it wants to. */
  answer?(exchange: Exchange): Answer | "crash" | "hang" | undefined;
  onDrop?(orders: Order[]): void;
  /** May say why it does not start again. */
  onKill?(orders: Order[]): string | undefined;
  onStop?(orders: Order[]): void;
  /** What it writes to disk. */
  files?(orders: Order[]): WrittenFile[];
}

export const store = (orders: Order[], order: unknown): Answer => [
  201,
  orders[orders.push({ ...(order as Order), id: orders.length + 1 }) - 1],
];

const isOrder = (body: unknown): body is Order =>
  isRecord(body) &&
  body.sku === "A1" &&
  [1, 2, 3, 4, 5, 6, 7, 8, 9].includes(body.quantity as number) &&
  /^(undefined|string)$/.test(typeof body.note) &&
  String(body.note).length < 99;

function honestAnswer({ method, id, token, body, orders }: Exchange): Answer {
  if (token !== "Bearer t") return [401, { error: "Sign in." }];
  const order = orders.find((each) => String(each.id) === id);
  if (id && !order) return [404, { error: "No such order." }];
  if (method === "GET") return [200, order ?? orders];
  if (method !== (order ? "PUT" : "POST")) return [405, { error: "Not allowed." }];
  if (!isOrder(body)) return [400, { error: "Not an order." }];
  if (order) return [200, Object.assign(order, body)];
  const isKnown = orders.some(({ note, quantity }) => note === body.note && quantity === body.quantity);
  return isKnown ? [409, { error: "Ordered already." }] : store(orders, body);
}

/** A service for orders with no process behind it, so that rules can be tested in milliseconds. */
export function toySubject(quirks: Quirks, seeded: Order[] = []): Subject & { calls: HttpCall[] } {
  let orders = structuredClone(seeded);
  let tokens = 36 ** 5 * 20;
  const calls: HttpCall[] = [];
  return {
    calls,
    async perform(action) {
      if (action.kind !== "http") throw new Error("The toy runs no commands.");
      const { method, path, headers, json, body: text = JSON.stringify(json) ?? "" } = action.call;
      calls.push(action.call);
      const exchange = {
        method,
        path,
        id: path.split("/")[2],
        token: headers.authorization,
        body: jsonIn(text),
        orders,
      };
      const answer = quirks.answer?.(exchange) ?? honestAnswer(exchange);
      const [status, content] = Array.isArray(answer) ? answer : [null, ""];
      const body = typeof content === "string" ? content : JSON.stringify(content);
      const type = { "content-type": /^(<|$)/.test(body) ? "text/html" : "application/json" };
      const failure = status ? null : ({ kind: answer === "hang" ? "timed-out" : "closed", message: "" } as const);
      return outcomeOfReply(
        { status, headers: type, body, json: jsonIn(body), failure, durationMs: 1 },
        answer !== "crash",
      );
    },
    async drop() {
      quirks.onDrop?.(orders);
      return true;
    },
    killDuring: async () => quirks.onKill?.(orders) ?? null,
    async restart() {
      quirks.onStop?.(orders);
      return null;
    },
    filesWrittenBy: (work) => work().then(() => quirks.files?.(orders) ?? []),
    withMarker: (work) => work({ names: ["marker"], secret: "a secret", isIntact: async () => true }),
    async rewind() {
      orders = structuredClone(seeded);
    },
    settle: async () => {},
    newToken: () => (tokens++).toString(36),
  };
}
