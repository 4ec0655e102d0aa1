import type { Layer } from "@/lib/formats/compozy/task";
import { argumentsIn, dotted, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { Anatomy, DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import { afterLast } from "@/lib/formats/text";

/** The words by which a project labels its tests. */
const LABELS: [Layer, string][] = [
  ["unit", "unit"],
  ["e2e", "e2e|end to end|acceptance|cypress"],
  ["integration", "integration|integ"],
];
const PADDING = "(?:tests?|specs?|testing|suites?)";

const BY_IMPORT: [Layer, RegExp][] = [
  [
    "e2e",
    /^@playwright\/test$|^(?:cypress|testcafe|detox)$|playwright|selenium|selenide|puppeteer|webdriverio|chromedp/,
  ],
  ["integration", /testcontainers|dockertest|^supertest$|restassured|\.(?:SpringBoot|DataJpa|Quarkus|Micronaut)Test$/],
];

const spaced = (name: string): string =>
  name
    .replace(/(?<=[a-z]|E2E)(?=[A-Z])/g, " ")
    .replace(/[^A-Za-z\d]+/g, " ")
    .trim()
    .toLowerCase();

function labelled(names: string[], frame: (words: string) => string): Layer | undefined {
  const patterns = LABELS.map(([layer, words]) => [layer, new RegExp(frame(`(?:${words})`))] as const);
  return names.map(spaced).flatMap((name) => patterns.find(([, pattern]) => pattern.test(name))?.[0] ?? [])[0];
}

/** `integration-tests`, but not `slack-integration`, which is a part of the product. */
const asWhole = (words: string): string => `^(?:${PADDING} )?${words}(?: ${PADDING})?$`;
/** `checkout.e2e.ts` and `TestIntegrationCheckout`, but not `converts a unit price`. */
const atAnEnd = (words: string): string => `^(?:${PADDING} )?(?!unit )${words}\\b|(?<!\\S)${words}(?: ${PADDING})*$`;

/** What a path says of the tests in it. The file's name wins, and then the nearest folder. */
export function layerOfPath(path: string): Layer | undefined {
  const [name = "", ...folders] = path.split("/").reverse();
  if (/\.cy\.\w+$/.test(name)) return "e2e";
  if (/[a-z\d]IT(?:Case)?\.java$|^IT[A-Z][a-z].*\.java$|\.(?:int|it)[.-](?:test|spec)\./.test(name))
    return "integration";
  const stem = name.replace(/\.\w+$/, "");
  const byName = labelled([stem], atAnEnd);
  // `unit.test.ts` may well test units of measure.
  if (byName && (byName !== "unit" || /\.unit\./.test(name))) return byName;
  if (folders.includes("cypress")) return "e2e";
  const byFolder = labelled(folders, asWhole);
  if (byFolder) return byFolder;
  if (folders.some((folder) => /[-_]e2e$|^e2e[-_]/.test(folder))) return "e2e";
  return /(?:^|\/)src\/(?:it|intTest)\//.test(path) ? "integration" : undefined;
}

function marksOf({ text }: DissectedFile, { attributes }: Anatomy): string[] {
  const own = attributes.flatMap((attribute) => {
    const name = dotted(attribute);
    if (/(?:^|\.)(?:Tag|tag|Category)$/.test(name))
      return argumentsIn(attribute).map((arg) => textIn(arg) ?? dotted(arg));
    return /\bmark\.\w+$|^[A-Z]\w+Test$/.test(name) ? afterLast(".", name) : [];
  });
  const constraint = /^\/\/ ?(?:go:build|\+build) (.*)/m.exec(text)?.[1]?.match(/(?<![!\w])\w+/g) ?? [];
  const shared = /^pytestmark\s*=\s*(?:\[[^\]]*|.*)/m.exec(text)?.[0].match(/(?<=mark\.)\w+/g) ?? [];
  return [...own, ...constraint, ...shared];
}

function layerOfTitles(titles: string[]): Layer | undefined {
  if (titles.some((title) => /(?<![A-Za-z])E2E[-_]?\d/.test(title))) return "e2e";
  if (titles.some((title) => /(?<![A-Z])(?:IT|INT)[-_]?\d/.test(title))) return "integration";
  const layer = labelled(titles, atAnEnd);
  return layer === "unit" ? undefined : layer;
}

/** A test is a unit test unless its marks, its path, its titles or what its file imports say otherwise, in that order. */
export function layerOf(file: DissectedFile, anatomy: Anatomy): Layer {
  const { suite, title } = anatomy.test;
  // A title in prose may be about an integration. A function's name is a label.
  const isLabel = !title.includes(" ") || /\d|^\W*(?:e2e|integration)\W*[:\]]/i.test(title);
  return (
    labelled(marksOf(file, anatomy), asWhole) ??
    layerOfPath(file.path) ??
    layerOfTitles(isLabel ? [...suite, title] : suite) ??
    BY_IMPORT.find(([, pattern]) => file.model.imports.some(({ source }) => pattern.test(source)))?.[0] ??
    "unit"
  );
}
