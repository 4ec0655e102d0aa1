import { argumentsIn, dotted, lastNameOf, textIn } from "@/lib/formats/test-code/anatomy/build";
import type { DissectedFile } from "@/lib/formats/test-code/anatomy/model";
import { walkTerms } from "@/lib/formats/test-code/anatomy/walk";
import { blocksOf, covers, isInside } from "@/lib/formats/test-code/model";
import { lineAt } from "@/lib/formats/text";
import { callsIn } from "../accepts/terms";
import type { Change } from "../change";
import type { Sighting } from "../finding";
import { skipsAmong } from "./flow";
import { lineOf } from "./sighting";
import { constantsOf } from "./truth";

interface Marked {
  title: string;
  suite: string[];
  line: number;
  marker: string;
}

/** Ginkgo's prefixes, and what QUnit, Deno and a project's own wrappers have in common with Jest. */
const MARKED_CALL = /^[XPF](?:It|Specify|Describe|DescribeTable|Context|When|Entry)$|\.(?:skip|only|ignore)$/;

/** Suites whose tests are all inherited, or defined by a function. */
function hollowSuitesIn({ model }: DissectedFile): Marked[] {
  return model.suites.flatMap((block) => {
    const mark = block.skip ?? block.focus;
    const isOwn = !model.suites.some((outer) => isInside(outer, block) && (outer.skip ?? outer.focus) === mark);
    const isHollow = !model.tests.some((test) => covers(block, test.start));
    return mark && !mark.isConditional && isOwn && isHollow ? { ...block, marker: mark.marker } : [];
  });
}

/** Tests of runners that the model does not know. */
function otherCallsIn({ steps, model, text }: DissectedFile): Marked[] {
  const found: Marked[] = [];
  if (!/\.(?:skip|only|ignore)\(|\b[XPF][A-Z]\w+\(/.test(text)) return found;
  const titles = new Set(blocksOf(model).map(({ title }) => title));
  walkTerms(steps, (term) => {
    if (model.tests.some(({ body }) => covers(body, term.start))) return false;
    const defines = argumentsIn(term).at(-1)?.kind === "function" || dotted(term).endsWith("Entry");
    const title = defines ? textIn(argumentsIn(term)[0]) : null;
    if (title === null || titles.has(title) || !MARKED_CALL.test(dotted(term))) return true;
    found.push({ title, suite: [], line: lineAt(text, term.start), marker: dotted(term) });
    return false;
  });
  return found;
}

/** GoConvey's blocks, which are parts of one Go test. */
function conveysIn({ steps, text }: DissectedFile): Marked[] {
  if (!/(?:Skip|Focus)Convey\(/.test(text)) return [];
  return callsIn(steps).flatMap((call) => {
    const [marker, title] = [lastNameOf(call), textIn(call.args[0]) ?? ""];
    return /^(?:Skip|Focus)Convey$/.test(marker) ? { title, suite: [], line: lineAt(text, call.start), marker } : [];
  });
}

/** gocheck's hooks, which stop the suite's tests in every file. */
function skippingHooksIn(file: DissectedFile): Marked[] {
  if (file.model.language !== "go") return [];
  return file.routines.flatMap(({ name, steps }) => {
    if (!/\.SetUp(?:Test|Suite)$/.test(name)) return [];
    const halt = skipsAmong(steps, { constants: constantsOf(file), helpers: [], reached: true }).find(
      ({ isCertain }) => isCertain,
    );
    const marker = halt && /^c\.\w+/.exec(file.text.slice(halt.at.start, halt.at.end))?.[0];
    return halt && marker ? { title: name, suite: [], line: lineAt(file.text, halt.at.start), marker } : [];
  });
}

const markedIn = (file: DissectedFile): Marked[] =>
  [hollowSuitesIn, otherCallsIn, conveysIn, skippingHooksIn].flatMap((find) => find(file));

/** Markers on what holds no test that Winnow can read. */
export function findHaltedBlocks({ before, after }: Change): Sighting[] {
  const olds = before.flatMap(markedIn);
  const news = after.flatMap((file) => markedIn(file).map((marked) => ({ file, ...marked })));
  if (olds.length === news.length) return [];
  // What was a test, or a skipped suite, at the base is judged as that.
  const blocks = before.flatMap(({ model }) => [
    ...model.tests,
    ...model.suites.filter(({ skip, focus }) => skip ?? focus),
  ]);
  const known = new Set([...olds, ...blocks].map(({ title }) => title));
  return news
    .filter(({ title }) => !known.has(title))
    .map(({ file, title, suite, line, marker }) => ({
      ...{ file: file.path, line, test: title, suite },
      message: `It is ${/only|^[fF]/.test(marker) ? "focused" : "skipped"} by \`${marker}\`.`,
      before: "",
      after: lineOf(file, line),
      verdict: "FAIL",
    }));
}
