import type { HttpCall } from "@/lib/formats/verification/model";
import { uniqueBy } from "../../../collections";
import { withoutEntities } from "../oracle/round-trip";
import { contentTypeOf, withBody } from "./calls";
import { type Input, textOf } from "./model";

/** How a kind of body holds its fields. */
interface Layout {
  /** Has the groups `head`, `name`, `value` and `tail`. A match is the whole field. */
  field: RegExp;
  noun: string;
  read(written: string): string;
  write(text: string): string;
}

/** The patterns slow down on a long body that is not well formed. */
const LONGEST_BODY = 20_000;

const asXml = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const asItIs = (text: string): string => text;

const XML: Layout[] = [
  {
    field: /(?<head><(?<tag>(?:[\w.-]+:)?(?<name>[\w.-]+))(?:\s[^<>]*)?>)(?<value>[^<]*)(?<tail><\/\k<tag>>)/g,
    ...{ noun: "element", read: withoutEntities, write: asXml },
  },
  {
    field:
      /(?<head>\s(?!xmlns)(?<name>[\w.-]+)=(?<quote>["']))(?<value>[^<>"']*)(?<tail>\k<quote>)(?=[^<>?]{0,2000}>)/g,
    ...{ noun: "attribute", read: withoutEntities, write: asXml },
  },
];

/** A part that is a file has a format of its own, which a changed text would only break. */
const PART: Layout = {
  field:
    /^(?<head>(?<boundary>--.+)\r?\ncontent-disposition: *form-data; *name="(?<name>[^"]+)"\r?\n\r?\n)(?<value>[\s\S]*?)(?<tail>\r?\n)(?=\k<boundary>)/gim,
  ...{ noun: "part", read: asItIs, write: asItIs },
};

/** Other markup may be only a note's text. */
export const hasXml = (call: HttpCall): boolean =>
  /^\s*</.test(call.body ?? "") && /xml/i.test(contentTypeOf(call) ?? call.body?.trimStart().slice(0, 5) ?? "");

function inputsIn(body: string, { field, noun, read, write }: Layout): Input[] {
  const fields = [...body.matchAll(field)].map(({ groups }) => ({
    name: groups?.name ?? "",
    value: groups?.value ?? "",
  }));
  return uniqueBy(fields, ({ name }) => name).map(({ name, value }) => ({
    ...{ place: "form", name, label: `the ${noun} ${name}`, value: read(value) },
    put(action, next) {
      const text = (action.kind === "http" && action.call.body) || "";
      const found = [...text.matchAll(field)].find(({ groups }) => groups?.name === name);
      if (!found?.groups) return action;
      const { head, tail } = found.groups;
      const written = (next === undefined ? [] : [next].flat()).map((item) => head + write(textOf(item)) + tail);
      return withBody(
        action,
        text.slice(0, found.index) + written.join("") + text.slice(found.index + found[0].length),
      );
    },
  }));
}

/** The texts and attributes of an XML body, or the plain fields of a multipart one. Of a repeated name, the first. */
export function documentInputs(call: HttpCall): Input[] {
  const { body = "" } = call;
  return body.length > LONGEST_BODY ? [] : (hasXml(call) ? XML : [PART]).flatMap((layout) => inputsIn(body, layout));
}
