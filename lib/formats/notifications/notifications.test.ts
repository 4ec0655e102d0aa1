import fc from "fast-check";
import { expect, test } from "vitest";
import { readRetryAfter } from "./retry-after";
import { writeSlackMessage } from "./slack";

const URL = "https://winnow.example/w/shop";
const piece = fc.constantFrom("<!channel>", "<@U123>", "<https://other.example|Review>", "@here", "&", ">", "\n", "🌾");
const text = fc.tuple(fc.array(piece), fc.constantFrom(1, 30)).map(([pieces, times]) => pieces.join("").repeat(times));

test("no text mentions anyone, forges a link or takes a Slack message past its limits", () => {
  fc.assert(
    fc.property(text, fc.constantFrom(0, 1, 6, 60), (title, sectionCount) => {
      const link = { title, url: URL };
      const section = { ...link, id: "any", count: 5000, items: Array(3).fill({ ...link, note: title }) };
      const data = {
        ...link,
        workspace: { slug: "shop", name: title },
        summary: title,
        suggested_owners: [title],
        sections: Array(sectionCount).fill(section),
      };
      const message = writeSlackMessage({ type: "digest.weekly", timestamp: "", data });
      const blocks = message.blocks.map((block) => block.text.text);
      for (const written of [message.text, ...blocks]) {
        expect(written.replace(new RegExp(`<${URL}\\|([^<>]*)>`, "g"), "$1")).not.toMatch(
          /[<>]|@here|&(?!amp;|lt;|gt;)/,
        );
        expect(written.length).toBeLessThanOrEqual(3000);
      }
      expect(blocks.length).toBeLessThanOrEqual(50);
      expect(blocks.join("").length).toBeLessThan(12_000);
    }),
    { numRuns: 20 },
  );
});

test("Retry-After is read as seconds or as a date", () => {
  const headers = ["120", "Mon, 01 Jun 2026 12:05:00 GMT", "Mon, 01 Jun 2026 11:00:00 GMT", "soon", undefined];
  const waits = headers.map((header) => readRetryAfter(header, new Date("2026-06-01T12:00:00Z")));
  expect(waits).toEqual([120_000, 300_000, 0, 0, 0]);
});
