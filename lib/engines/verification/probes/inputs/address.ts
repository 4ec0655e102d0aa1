import type { HttpCall } from "@/lib/formats/verification/model";
import type { Driven } from "../model";
import { joinPath, splitPath, withCall } from "./calls";
import { type Input, textOf } from "./model";
import { pairInputs } from "./pairs";

const PREFIX = /^(|api|rest|v\d+(\.\d+)?)$/i;

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** An id has a digit, was saved earlier, or follows a collection's name. What a POST ends in is an action or a collection. */
function idPlaces(segments: string[], method: string): number[] {
  const places: number[] = [];
  for (const [at, segment] of segments.entries()) {
    const before = segments[at - 1] ?? "";
    const followsName = !PREFIX.test(before) && !places.includes(at - 1);
    const isNamed = followsName && (at === segments.length - 1 ? method !== "POST" : before.endsWith("s"));
    if (!PREFIX.test(segment) && (/\d|\$\{/.test(segment) || isNamed)) places.push(at);
  }
  return places;
}

/** Puts text that is encoded already in a segment's place. */
const withSegment = (action: Driven, at: number, text: string): Driven =>
  withCall(action, ({ path }) => {
    const { route, query } = splitPath(path);
    return { path: joinPath(route.split("/").with(at, text).join("/"), query) };
  });

export function pathInputs(call: HttpCall): Input[] {
  const segments = splitPath(call.path).route.split("/");
  return idPlaces(segments, call.method.toUpperCase()).map((at) => ({
    place: "path",
    name: "id",
    label: `the id after /${segments[at - 1]}`,
    value: decoded(segments[at] ?? ""),
    put: (action, value) => withSegment(action, at, encodeURIComponent(textOf(value ?? ""))),
  }));
}

export const queryInputs = (call: HttpCall): Input[] =>
  pairInputs(call, "query", {
    read: ({ path }) => splitPath(path).query,
    write: ({ path }, query) => ({ path: joinPath(splitPath(path).route, query) }),
  });
