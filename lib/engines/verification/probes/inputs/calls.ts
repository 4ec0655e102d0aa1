import type { HttpCall } from "@/lib/formats/verification/model";
import { jsonIn } from "@/lib/formats/verification/reply";
import type { Driven } from "../model";

export const requestOf = (call: HttpCall): Driven => ({ kind: "http", call });

export const withCall = (action: Driven, change: (call: HttpCall) => Partial<HttpCall>): Driven =>
  action.kind === "http" ? requestOf({ ...action.call, ...change(action.call) }) : action;

export function splitPath(path: string): { route: string; query: string } {
  const [route = "", ...rest] = path.split("?");
  return { route, query: rest.join("?") };
}

export const joinPath = (route: string, query: string): string => (query ? `${route}?${query}` : route);

export const withoutHeaders = (headers: HttpCall["headers"], names: RegExp): HttpCall["headers"] =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !names.test(name)));

export const contentTypeOf = (call: HttpCall): string | undefined =>
  Object.entries(call.headers).find(([name]) => /^content-type$/i.test(name))?.[1];

/** The body's JSON, also where the scenario wrote it out as text. */
export function jsonOf(call: HttpCall): unknown {
  const json = call.body === undefined ? call.json : jsonIn(call.body);
  return typeof json === "object" && json !== null ? json : undefined;
}

export const hasForm = (call: HttpCall): boolean =>
  /^[\w.%[\]-]+=/.test(call.body ?? "") && /urlencoded/i.test(contentTypeOf(call) ?? "urlencoded");

export const hasBody = (call: HttpCall): boolean => call.json !== undefined || Boolean(call.body);

/** Replaces the body, and keeps its declared type. */
export const withBody = (action: Driven, body: string): Driven =>
  withCall(action, (call) => {
    const isImplied = call.body === undefined && !contentTypeOf(call);
    const headers = isImplied ? { ...call.headers, "content-type": "application/json" } : call.headers;
    return { json: undefined, body, headers };
  });
