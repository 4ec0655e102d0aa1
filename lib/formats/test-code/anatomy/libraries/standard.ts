import type { Language } from "../../model";
import type { Chain } from "./chain";
import { isOfGomega } from "./gomega";

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})(?:$|[./])`);

/** The test framework and the language's own library, without the parts that reach other programs. */
const SOURCES: Record<Language, RegExp> = {
  javascript:
    anyOf(`(?:node:)?(?:assert|buffer|crypto|events|fs|os|path|stream|timers|url|util|zlib) node:test vitest @jest
    @playwright mocha chai sinon should nock msw`),
  python:
    anyOf(`pytest unittest mock os sys re io json math time datetime decimal fractions collections itertools functools
    operator pathlib typing textwrap string copy pickle random uuid enum dataclasses contextlib tempfile shutil warnings
    logging inspect types base64 hashlib platform gc`),
  go: /^(?!net\/http$|os\/exec$)(?:bufio|bytes|cmp|context|crypto|encoding|errors|fmt|io|log|maps|math|net|os|path|reflect|regexp|runtime|slices|sort|strconv|strings|sync|testing|time|unicode)(?:$|\/)|testify|gomock$|go-cmp/,
  java: anyOf("javax? junit org\\.(?:junit|hamcrest|assertj|mockito|easymock) com\\.google\\.common\\.truth"),
};

const GLOBALS: Record<Language, RegExp> = {
  javascript:
    anyOf(`expect vi jest test it describe sinon console process JSON Math Object Array String Number Boolean Symbol
    BigInt Date RegExp Map Set WeakMap WeakSet Promise Proxy Reflect Buffer URL URLSearchParams (?:Type|Range|Syntax)?Error
    \\w+Array ArrayBuffer (?:set|clear)(?:Timeout|Interval|Immediate) parse(?:Int|Float) isNaN (?:en|de)codeURI(?:Component)?
    structuredClone this\\.(?:skip|timeout|slow|retries)`),
  python:
    anyOf(`len str repr int float bool bytes bytearray list dict set frozenset tuple object type range enumerate zip map filter
    sorted reversed sum min max abs round any all iter next print open isinstance issubclass callable id hash ord chr dir vars
    (?:get|set|has|del)attr (?:Value|Type|Key|Index|Runtime|OS|Assertion|NotImplemented)Error Exception pytest monkeypatch mocker capsys capfd
    caplog recwarn tmp_path tmpdir self\\.(?:subTest|skipTest|addCleanup)`),
  go: anyOf(
    `len cap make new append copy delete close min max print println recover string bool byte rune u?int\\d* float\\d+
    (?:convey\\.)?SkipSo`,
  ),
  java: anyOf(`String StringBuilder StringBuffer Integer Long Short Byte Double Float Boolean Character Object Math System Thread Arrays
    List Map Set Collections (?:Runtime|IllegalArgument|IllegalState)?Exception AssertionError Mockito Assum\\w+ assum\\w+
    verify when given times never atLeast\\w* atMost\\w* inOrder eq any\\w* do(?:Return|Throw|Answer|Nothing) is not equalTo`),
};

/** What these give is whatever they were given. */
const PASSES_ON = /^(?:new|getattr|next|type|copy\.\w+|Object\.(?:create|assign))\./;

/** Whether a call runs none of the code under test. */
export function isStandard(chain: Chain): boolean {
  const { language, source, path, root, links, isHandle } = chain;
  if (PASSES_ON.test(path)) return false;
  if (isHandle(root) || root.kind === "literal" || root.kind === "list") return true;
  if (language === "go" && (links.some(({ name, args }) => name === "T" && args) || isOfGomega(chain))) return true;
  return source === null ? GLOBALS[language].test(path) : SOURCES[language].test(source);
}

/** Calls that leave the lists and records that they are given as they were. */
export const READS_ONLY =
  /^(?:len|str|repr|list|sorted|isinstance|DeepEqual|Equal|Diff|Sprintf?|Logf?|stringify|keys|entries|items|values|map|filter|forEach|join|slice|includes|each)$/;
