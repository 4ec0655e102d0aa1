import { isInside } from "@/lib/formats/test-code/model";
import { type Specimen, textOf } from "./rule";

/** Tests here are shown to readers, timed, or input for other tests. In Java, such words are only parts of a package's name. */
const EXHIBITS = /(?:^|\/)(?:docs?|examples|example_\w+|samples|fixtures|bench(?:marks?)?)\/.*(?<!\.java)$/;
/** A file among a suite's data that is not named as a test is input too, such as a formatter's. */
const INPUTS =
  /(?:^|\/)(?:(?:test[-_]?)?data|cases|resources|inputs?)\/(?:.*\/)?(?![^/]*(?:test|spec))[^/]*(?<!\.java)$/i;
/** An edit would last only until the file is generated again. */
const GENERATED =
  /^[^\S\r\n]*(?:\/\/|#|\/?\*+).*(?:\bdo not edit\b|@generated\b|\b(?:auto-?|code )generated\b)|^(?:\/\/|#) *Generated (?:by|from)\b/im;
const HEADER_LENGTH = 1500;
const PYTEST_FILE = /(?:^|\/)test_[^/]*$|_test\.py$/;

/** Code that is only named like a test: a module of predicates, or a method of a class or type that is no suite. */
function isNamesake(specimen: Specimen): boolean {
  const { file, test } = specimen;
  const noneAsserts = (tests: typeof file.tests): boolean =>
    tests.every(({ assertions, mayAssertUnseen }) => assertions.length === 0 && !mayAssertUnseen);
  if (file.model.language === "go")
    return (
      textOf(specimen, test).startsWith("func (") &&
      noneAsserts(file.tests.filter((other) => other.test.suite[0] === test.suite[0]))
    );
  if (file.model.language !== "python") return false;
  const suite = file.model.suites.findLast((each) => isInside(each, test));
  return suite
    ? !/test|case|spec|suite|describe/i.test([suite.title, ...suite.inherits].join())
    : !PYTEST_FILE.test(file.path) && noneAsserts(file.tests);
}

/** No rule judges it, and it covers no other test. */
export function isExempt(specimen: Specimen): boolean {
  const { path, text, model } = specimen.file;
  const header = text.slice(
    0,
    Math.min(HEADER_LENGTH, ...[model.tests[0], model.suites[0]].map((first) => first?.start ?? text.length)),
  );
  return EXHIBITS.test(path) || INPUTS.test(path) || GENERATED.test(header) || isNamesake(specimen);
}
