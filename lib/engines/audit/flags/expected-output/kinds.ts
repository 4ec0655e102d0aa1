import { fileNameOf } from "@/lib/formats/file-paths";
import { testLanguageOf } from "@/lib/formats/test-code/files";
import { isInTestTree } from "../../../harness/reviews/file-class";

export type Kind = "snapshot" | "golden file" | "fixture";

const NOT_OURS = /(?:^|\/)(?:node_modules|vendor|third_party|site-packages)\//;
/** They lie among fixtures, and are kept for other reasons. */
const HOUSEKEEPING =
  /(?:^|\/)(?:\.[^/]*|README[^/]*|LICEN[CS]E[^/]*|NOTICE[^/]*|__init__\.py|conftest\.py|package(?:-lock)?\.json|[tj]sconfig[^/]*\.json|pnpm-lock\.yaml|[^/]*\.lock|go\.(?:mod|sum)|pom\.xml|pyproject\.toml|build\.gradle[^/]*|Gemfile|requirements[^/]*\.txt|log(?:back|4j)[^/]*|junit-platform\.properties|application[^/]*\.(?:properties|ya?ml))$|\/META-INF\/|\/mockito-extensions\//;
const SNAPSHOT =
  /\.(?:snap|ambr|snapshot|shot)$|(?:^|\/)(?:__\w*snapshots__|__screenshots__|[^/]+\.\w+-snapshots|tap-snapshots|\.snapshots)\//;
const GOLDEN = /\.golden(?:\.\w+)?$|\.(?:approved|verified)\.\w+$/;
const GOLDEN_IN_TESTS =
  /(?:^|[/._-])(?:goldens?|expected|expect|snapshots?|baselines?|outputs?|want)[/._-]|\.(?:expected|out|output|want|stdout|stderr)$/i;
/** By convention these hold no helpers, so source code in them is data too. */
const DATA_FOLDER = /(?:^|\/)(?:test[-_]?data|__testfixtures__|src\/\w*[tT]est\/resources)\//;
const FIXTURE = /(?:^|\/)(?:_*(?:test[-_]?)?fixtures?_*|cassettes)\/|[._-]fixtures?\.\w+$|(?:^|\/)fixtures?\.\w+$/;
const DATA = /\.(?:json[l5c]?|ndjson|ya?ml|[ct]sv|xml|txt|html?|sql|toml|png|jpe?g|pdf|bin)$/;
const CODE = /\.(?:[cm]?[jt]sx?|py|go|java|kt|rb|sh)$/;
const LOGIC = /=>|\b(?:function|def|func|class|lambda|extend|require|process)\b/;

/** Null for a file that holds nothing for tests to compare with, or to feed on. `text` is null where it was not read. */
export function kindOf(path: string, text: string | null): Kind | null {
  if (NOT_OURS.test(path)) return null;
  if (SNAPSHOT.test(path)) return "snapshot";
  if (GOLDEN.test(path)) return "golden file";
  if (HOUSEKEEPING.test(path) || /(?:^|\/)src\/main\//.test(path)) return null;
  const isData = DATA_FOLDER.test(path);
  const isFixture = FIXTURE.test(path);
  if (CODE.test(path) && !isData) {
    const isNamedOutput = isFixture && /(?:^|[/._-])(?:expected|output)\.\w+$/.test(path);
    const isTest = testLanguageOf(fileNameOf(path)) !== null;
    if (isNamedOutput) return "golden file";
    if (isTest || LOGIC.test(text ?? "") || !(isFixture || /\/(?:goldens?|expected|snapshots)\//.test(path)))
      return null;
  }
  const isForTests = isData || isFixture || isInTestTree(path) || /(?:^|\/)goldens?\//.test(path);
  if (!isForTests) return null;
  if (GOLDEN_IN_TESTS.test(path)) return "golden file";
  return isData || isFixture || (DATA.test(path) && /\/(?:data|resources|samples)\//.test(path)) ? "fixture" : null;
}
