import type { HttpCall } from "@/lib/formats/verification/model";
import { isRecord } from "@/lib/formats/yaml";
import { hasForm, jsonOf, withBody, withCall } from "./calls";
import { documentInputs } from "./documents";
import { type Input, textOf } from "./model";
import { pairInputs } from "./pairs";

type Trail = (string | number)[];

function replaced(json: unknown, [key, ...rest]: Trail, value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(json)) {
    return json
      .map((item, at) => (at === key ? replaced(item, rest, value) : item))
      .filter((item) => item !== undefined);
  }
  return isRecord(json) ? { ...json, [key]: replaced(json[key], rest, value) } : json;
}

/** Every field, and of a list the first item, which stands for the others. */
function fieldsOf(json: unknown, trail: Trail): Input[] {
  const children: [string | number, unknown][] = isRecord(json) ? Object.entries(json) : [];
  if (Array.isArray(json) && json.length > 0) children.push([0, json[0]]);
  return children.flatMap(([key, value]) => {
    const here = [...trail, key];
    const field: Input = {
      place: "json",
      name: String(here.findLast((part) => typeof part === "string") ?? "item"),
      label: `the field ${here.join(".")}`,
      value,
      put(action, next) {
        if (action.kind !== "http") return action;
        const changed = replaced(jsonOf(action.call), here, next);
        if (action.call.body !== undefined) return withBody(action, JSON.stringify(changed));
        return withCall(action, () => ({ json: changed }));
      },
    };
    return [field, ...fieldsOf(value, here)];
  });
}

export function bodyInputs(call: HttpCall): Input[] {
  const json = jsonOf(call);
  if (json !== undefined) return fieldsOf(json, []);
  if (hasForm(call)) return pairInputs(call, "form", { read: ({ body = "" }) => body, write: (_, body) => ({ body }) });
  if (!call.body || /^\s*(<|--|[{[])/.test(call.body)) return documentInputs(call);
  const put: Input["put"] = (action, value) => withBody(action, textOf(value ?? ""));
  return [{ place: "form", name: "body", label: "the body", value: call.body, put }];
}
