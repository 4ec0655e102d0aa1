import fc from "fast-check";
import { expect, test } from "vitest";
import { LONGEST_VALUE } from "../limits";
import { JsonParser } from "./json";
import { list, object, text } from "./shape";
import { XmlParser } from "./xml";

function parse(parser, source, size) {
  for (let at = 0; at < source.length; at += size) parser.write(source.slice(at, at + size));
  return parser.end();
}

const pieceSize = fc.integer({ min: 1, max: 40 });
const awkward = fc.string({ unit: fc.constantFrom(..."a \n\\\"'<>&]-/;é\u0001😀") });

const anything = {
  scalar: (value) => value,
  array: () => list(anything).array(),
  object() {
    const members = [];
    return { shapeOf: () => anything, add: (...pair) => members.push(pair), end: () => Object.fromEntries(members) };
  },
};
const readJson = (source, size, shape = anything) => parse(new JsonParser(shape), source, size);

test("JSON gives what JSON.parse gives, wherever its pieces end", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(awkward, fc.boolean(), fc.double({ noNaN: true, noDefaultInfinity: true })),
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(awkward, tie("value"), { maxKeys: 4 }),
    ),
  }));
  fc.assert(
    fc.property(value, pieceSize, fc.nat(2), fc.nat(), (json, size, indent, cut) => {
      const source = JSON.stringify({ json }, null, indent);
      expect(readJson(source, size)).toEqual(JSON.parse(source));
      expect(() => readJson(source.slice(0, 1 + (cut % (source.length - 1))), size)).toThrow(/cut short/);
    }),
  );
});

test.each(['{"a":1,}', '{"a" 1}', "[1 2]", "[1,]", '{"a":}', "[}", "[01]", "[tru]", '{"a"}', "{} {}", "[1:2]"])(
  "%s is not JSON",
  (source) => expect(() => readJson(source, 3)).toThrow(/not valid JSON: line 1 /),
);

test("JSON keeps only what its shape asks for, and the start of a long string", () => {
  const source = JSON.stringify({ other: [{ a: "x" }], a: '"'.repeat(100_000), b: { wrong: "type" }, c: "\\" });
  expect(readJson(source, 999, object({ a: text, b: text, c: text }))).toEqual({
    a: '"'.repeat(LONGEST_VALUE / 2),
    c: "\\",
  });
});

function readXml(source, size) {
  const events = [];
  const handler = {
    open: (name, attributes) => events.push([name, Object.fromEntries(attributes)]) && name === "b",
    close: (_, inside) => events.push(inside),
  };
  parse(new XmlParser(handler), source, size);
  return events;
}

test("XML gives back what was written, wherever its pieces end", () => {
  const escaped = (raw) => raw.replace(/[<&"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const literal = awkward.filter((raw) => !raw.includes("]]>"));
  fc.assert(
    fc.property(awkward, awkward, literal, pieceSize, fc.nat(), (value, inside, data, size, cut) => {
      const body = `<!-- <b> --><x:b v = "${escaped(value)}">${escaped(inside)}<![CDATA[${data}]]></x:b ><c w='"'/></a>`;
      const start = '<?xml version="1.0"?><!DOCTYPE a SYSTEM "a.dtd"><a>';
      expect(readXml(start + body, size)).toEqual([
        ["a", {}],
        ["b", { v: value }],
        inside + data,
        ["c", { w: '"' }],
        "",
        "",
      ]);
      expect(() => readXml(start + body.slice(0, cut % body.length), size)).toThrow(/cut short/);
    }),
  );
});

test("XML keeps the start of a long attribute or text, and still knows the line", () => {
  const long = "ab\n".repeat(500_000);
  const kept = long.slice(0, LONGEST_VALUE);
  const element = `<b v="${long}" w="1"><![CDATA[${long}]]></b>`;
  expect(readXml(element, 65_536)).toEqual([["b", { v: kept, w: "1" }], kept]);
  expect(() => readXml(`<a>${element}</c>`, 65_536)).toThrow("line 1000001 has </c> where </a> belongs");
});
