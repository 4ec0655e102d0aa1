import { inputsOf } from "./inputs";
import { partsOf } from "./inputs/arguments";
import { splitPath } from "./inputs/calls";
import type { Driven } from "./model";

const READING =
  /^(list|ls|show|get|read|cat|view|print|find|search|query|status|stats|count|total|report|summary|balance|history|help|version)\b/;
const REMOVING = /\b(rm|del|delete|remove|clean|clear|purge|prune|wipe|reset|drop|destroy)\b/;
const SIGNING_IN = /\b(log-?in|sign-?in|sessions?|tokens?|auth|authenticate)\/?$/i;

export const methodOf = (action: Driven): string | null =>
  action.kind === "http" ? action.call.method.toUpperCase() : null;

export const subcommandOf = (action: Driven): string =>
  (action.kind === "run" && partsOf(action.command)?.subcommand) || "";

/** Judged by its looks. A command that is given no value, like `cli orders`, is taken to show something. */
export function isRead(action: Driven): boolean {
  if (action.kind === "http") return /^(GET|HEAD|OPTIONS)$/i.test(action.call.method);
  if (!partsOf(action.command)) return /^(cat|ls|grep|head|tail|wc|jq) [^|;&>]*$/.test(action.command);
  const subcommand = subcommandOf(action);
  return READING.test(subcommand) || (/[^s]s$/.test(subcommand) && inputsOf(action).length === 0);
}

export function isRemoval(action: Driven): boolean {
  if (action.kind === "http") return methodOf(action) === "DELETE" || REMOVING.test(splitPath(action.call.path).route);
  return REMOVING.test(`${partsOf(action.command)?.program} ${subcommandOf(action)}`);
}

export const isSignIn = (action: Driven): boolean =>
  action.kind === "http" && methodOf(action) === "POST" && SIGNING_IN.test(splitPath(action.call.path).route);

/** The same for all requests to one route, and all runs of one subcommand: `GET /orders/:id`. */
export function nameOf(action: Driven): string {
  if (action.kind === "run") {
    return `${partsOf(action.command)?.program ?? action.command} ${subcommandOf(action)}`.trim();
  }
  const ids = inputsOf(action).filter(({ place }) => place === "path");
  const general = ids.reduce<Driven>((each, input) => input.put(each, ":id"), action);
  const { route } = splitPath(general.kind === "http" ? general.call.path : "");
  return `${methodOf(action)} ${route.replaceAll("%3Aid", ":id")}`;
}

/** What a write is called in prose: its subcommand, or the last word of its route, in the singular. */
export function nounOf(action: Driven): string {
  const words = nameOf(action)
    .replaceAll(":id", "")
    .toLowerCase()
    .match(/[\p{L}\d_]+/gu);
  return (action.kind === "run" ? subcommandOf(action) : (words?.at(-1) ?? "")).replace(/s$/, "");
}
