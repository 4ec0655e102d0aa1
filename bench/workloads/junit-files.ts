import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Random, seededRandom } from "./random";

const VERBS = ["creates", "rejects", "updates", "lists", "removes", "keeps"];
const NOUNS = ["an order", "a refund", "the basket", "a voucher", "an invoice", "the address"];

function testCase(random: Random, suite: string, index: number): string {
  const trace = `\n\tat ${suite}.check(Test.java:${random.below(400)})`.repeat(12);
  const failure = `<failure message="expected ${random.below(100)}" type="AssertionError">${trace}</failure>`;
  const outcome = random.chance(0.02) ? failure : random.chance(0.02) ? "<skipped/>" : "";
  const name = `${random.pick(VERBS)} ${random.pick(NOUNS)} ${index}`;
  return `<testcase classname="${suite}" name="${name}" time="${random.below(2000) / 1000}">${outcome}</testcase>\n`;
}

/** A file for each suite, as Surefire writes them. Returns their paths. */
export async function writeJunitFiles(folder: string, results: number, perFile: number): Promise<string[]> {
  const random = seededRandom(results);
  await mkdir(folder, { recursive: true });
  const paths: string[] = [];
  for (let file = 0; file < results / perFile; file++) {
    const suite = `shop.area${file % 40}.Suite${file}Test`;
    const cases = Array.from({ length: perFile }, (_, index) => testCase(random, suite, index));
    const path = join(folder, `TEST-${suite}.xml`);
    await writeFile(
      path,
      `<?xml version="1.0"?>\n<testsuite name="${suite}" tests="${perFile}">\n${cases.join("")}</testsuite>\n`,
    );
    paths.push(path);
  }
  return paths;
}
