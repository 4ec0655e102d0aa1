import { CoberturaReader } from "./coverage/cobertura";
import { foreignXml } from "./foreign";
import { JunitReader } from "./junit/junit";
import { cutShort } from "./limits";
import type { Report } from "./report";
import type { Parser } from "./syntax/parser";
import { type XmlHandler, XmlParser } from "./syntax/xml";

type XmlReader = XmlHandler & { report(): Report };

function readerFor(root: string): XmlReader {
  if (root === "testsuites" || root === "testsuite") return new JunitReader();
  if (root === "coverage") return new CoberturaReader();
  throw foreignXml(root);
}

/** The root element tells the format. */
export function xmlReport(): Parser<Report> {
  let reader: XmlReader | undefined;
  const parser = new XmlParser({
    open(name, attributes) {
      reader ??= readerFor(name);
      return reader.open(name, attributes);
    },
    close: (name, text) => reader?.close(name, text),
  });
  return {
    write: (text) => parser.write(text),
    end() {
      parser.end();
      if (!reader) throw cutShort("before its first element");
      return reader.report();
    },
  };
}
