/** A report as its start, its repeating part and its end. */
type Pattern = [start: string, part: (index: number) => string, end: string];

const words = (length: number): string => "the café is closed. ".repeat(length / 20);
const testcase = (index: number, inside: string): string =>
  `<testcase classname="shop.Cart${index >> 4}Test" name="addsItem${index}" time="0.012">${inside}</testcase>\n`;
const goEvent = (index: number, action: string, output?: string): string =>
  `${JSON.stringify({ Action: action, Package: "shop", Test: `TestAdds${index}`, Output: output })}\n`;

export const LARGE_REPORTS = {
  "one CDATA section": [
    '<testsuite><testcase name="a"><failure><![CDATA[',
    () => words(60_000),
    "]]></failure></testcase></testsuite>",
  ],
  "one attribute": ['<testsuite><testcase><failure message="', () => words(60_000), '"/></testcase></testsuite>'],
  "one JSON string": ['{"success":true,"testResults":[{"message":"', () => `${words(60_000)}\\"\\n`, '"}]}'],
  "JUnit failures of 5 kB": [
    "<testsuite>",
    (index) => testcase(index, `<failure>${words(5000)}</failure>`),
    "</testsuite>",
  ],
  "JUnit passes of 600 bytes": [
    "<testsuite>",
    (index) => testcase(index, `<system-out>${words(460)}</system-out>`),
    "</testsuite>",
  ],
  "go tests of 4 kB": [
    "",
    (index) => goEvent(index, "run") + goEvent(index, "output", words(400)).repeat(8) + goEvent(index, "pass"),
    "",
  ],
} satisfies Record<string, Pattern>;

export type LargeReport = keyof typeof LARGE_REPORTS;

export function* chunksOf(kind: LargeReport, bytes: number): Generator<Buffer> {
  const [start, part, end]: Pattern = LARGE_REPORTS[kind];
  yield Buffer.from(start);
  for (let size = 0, index = 0; size < bytes; ) {
    let text = "";
    while (text.length < 60_000) text += part(index++);
    const chunk = Buffer.from(text);
    size += chunk.length;
    yield chunk;
  }
  yield Buffer.from(end);
}
