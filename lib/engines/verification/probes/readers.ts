import type { HttpCall } from "@/lib/formats/verification/model";
import { uniqueBy } from "../../collections";
import { isRead, isRemoval, methodOf } from "./actions";
import { pathInputs } from "./inputs/address";
import { requestOf, splitPath, withCall, withoutHeaders } from "./inputs/calls";
import type { Driven, Outcome } from "./model";
import { idOf } from "./oracle/records";

/** A way to see what a write did. `location` and `step` are given; `item` and `collection` are guessed from the path. */
export interface Reader {
  via: "step" | "location" | "item" | "collection";
  /** The same for each write of one step. */
  key: string;
  action: Driven;
}

export interface Reading extends Reader {
  outcome: Outcome;
}

/** In a read that the Spec names, it stands for the id in the write's reply. */
export const REPLY_ID = "reply.id";

const SLOT = `\${${REPLY_ID}}`;
const NAMED_ROUTE = /(?:\b(GET|POST|PUT|PATCH|DELETE)`?\s+`?|(?<=^|[\s`(]))(\/[\w/:{}<>.-]*[\w}>])(?![\w/-])(\?\w+=)?/g;
/** These act, lead to another host, or count refused requests too. */
const NO_READER = /(log|sign)-?out|shutdown|\?(url|uri|host|to)=|\/(metrics|stats|logs?|audit)\b/i;
const PARAMETER = /(?<=\/)(:\w+|\{\w+\}|<\w+>)/g;

/** A read is sent with the write's credentials. */
const readingHeaders = ({ headers }: HttpCall): HttpCall["headers"] =>
  withoutHeaders(headers, /^(content-|if-)|idempoten/i);

/** The routes that the Spec's prose names, such as `GET /orders/:id/receipt` or `/search?q=`. Pages are often among them. */
export function readsNamedIn(requirements: string, write: Driven): Driven[] {
  if (write.kind !== "http") return [];
  const named = [...requirements.matchAll(NAMED_ROUTE)];
  return [...named.filter(([, method]) => method === "GET"), ...named.filter(([, method]) => !method)]
    .map(([, , path = "", query]) => path.replace(PARAMETER, () => SLOT) + (query ? query + SLOT : ""))
    .filter((path) => path.split(SLOT).length <= 2 && !NO_READER.test(path))
    .map((path) => requestOf({ method: "GET", path, headers: readingHeaders(write.call) }))
    .filter((read) => !isRemoval(read));
}

/** Null unless the Spec named the read with a parameter. */
export const withParameter = (read: Driven, text: string): Driven | null =>
  read.kind === "http" && read.call.path.includes(SLOT)
    ? withCall(read, ({ path }) => ({ path: path.replace(SLOT, () => text) }))
    : null;

const parentOf = (route: string): string => route.replace(/\/[^/]*$/, "");

/** A path of the application's own. A `Location` that leads elsewhere is not followed. */
const ownPath = (location = ""): string | undefined =>
  /^(?:http:\/\/(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?)?(\/(?!\/).*)$/.exec(location)?.[1];

function guessedReaders(action: Driven, outcome: Outcome | null): Reader[] {
  if (action.kind !== "http" || isRead(action)) return [];
  const route = splitPath(action.call.path).route.replace(/\/$/, "");
  const slash = splitPath(action.call.path).route.slice(route.length);
  const headers = readingHeaders(action.call);
  const reader = (via: Reader["via"], path: string | null | undefined, key: string = via): Reader[] =>
    path
      ? [{ via, key, action: requestOf({ method: "GET", path: path + (via === "location" ? "" : slash), headers }) }]
      : [];
  const hasId = pathInputs(action.call).length > 0;
  if (methodOf(action) !== "POST")
    return [...reader("item", route), ...reader("collection", hasId ? parentOf(route) : null)];
  const id = outcome && idOf(outcome);
  return [
    ...reader("location", ownPath(outcome?.headers.location)),
    ...reader("item", id && `${route}/${encodeURIComponent(id)}`),
    ...reader("collection", route),
    // What an action such as `/accounts/7/deposit` acts on.
    ...reader("item", hasId ? parentOf(route) : null, "parent"),
  ];
}

/** `reads` are the scenario's own. With no outcome, only those readers that need no reply. */
export function readersOf(action: Driven, outcome: Outcome | null, reads: Map<string, Driven>): Reader[] {
  const steps = [...reads].map(([key, read]): Reader => ({ via: "step", key, action: read }));
  const placeOf = ({ action: read }: Reader): string => (read.kind === "http" ? read.call.path : read.command);
  const given = new Map(steps.map((step) => [placeOf(step), step.action]));
  const guessed = guessedReaders(action, outcome).map((each) => ({
    ...each,
    action: given.get(placeOf(each)) ?? each.action,
  }));
  return uniqueBy([...guessed, ...steps], placeOf);
}
