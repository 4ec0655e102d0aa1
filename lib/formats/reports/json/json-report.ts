import { foreignText } from "../foreign";
import type { Report } from "../report";
import { JsonParser } from "../syntax/json";
import type { Parser } from "../syntax/parser";
import { object } from "../syntax/shape";
import { ctrfFormat } from "./ctrf";
import { jestFormat } from "./jest";
import { type MutationDetails, mutationFormat } from "./mutation";
import { playwrightFormat } from "./playwright";

/** The root object's members tell the format. `head` only serves to name a foreign one. */
export function jsonReport(head: string, details?: MutationDetails): Parser<Report> {
  const formats = [ctrfFormat(), jestFormat(), playwrightFormat(), mutationFormat(details)];
  const parser = new JsonParser(object(Object.assign({}, ...formats.map(({ members }) => members))));
  return {
    write: (text) => parser.write(text),
    end() {
      const root = parser.end() ?? {};
      for (const format of formats) {
        const report = format.report(root);
        if (report) return report;
      }
      throw foreignText(head, "JSON, but in no known format");
    },
  };
}
