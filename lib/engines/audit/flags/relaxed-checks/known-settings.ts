import type { TermKind } from "./model";

/** The end of a setting's dotted keys, what it says, and its name if that is not its last key. The first that fits wins.
 * A name that starts with "!" marks a setting that says the opposite. */
export type KnownSetting = [keys: RegExp, kind: TermKind | "arguments" | null, name?: string];

const METRIC = /(?:^|\.)(?:lines|branches|functions|statements)$/;

const NODE: KnownSetting[] = [
  [/^(?:build|optimizeDeps|server|ssr|resolve|plugins|esbuild|use|webServer)\.|\b(?:deps|typecheck|benchmark)\./, null],
  [METRIC, "floor"],
  [/\bthresholds\.100$|^check-?coverage$/i, "enforces", "check-coverage"],
  [/\bthresholds\.break$/, "floor", "mutation score"],
  [/\bcoverage\.exclude$|\bcoveragePathIgnorePatterns$/, "uncounted"],
  [/\bcollectCoverageFrom$/, "uncounted", "!counted"],
  [/\bcoverage\./, null],
  [
    /(?:^|\.)(?:testPathIgnorePatterns|modulePathIgnorePatterns|testIgnore|exclude|ignore|excludeSpecPattern)$/,
    "exclude",
  ],
  [/(?:^|\.)(?:testMatch|testRegex|include|spec|specPattern|files)$/, "include"],
  [/(?:^|\.)(?:roots|testDir|dir)$/, "root"],
  [/(?:^|\.)(?:testNamePattern|f?grep)$/, "only", "name"],
  [/\bgrepInvert$/, "without", "name"],
  [/\b(?:passWithNoTests|dangerouslyIgnoreUnhandledErrors|ignoreSnapshots)$/, "forgives"],
  [/(?:^|\.)retr(?:y|ies)(?:\.runMode)?$/, "ceiling", "retries"],
];

export const KNOWN_SETTINGS: Record<string, KnownSetting[]> = {
  jest: NODE,
  vitest: NODE,
  mocha: NODE,
  playwright: NODE,
  cypress: NODE,
  ava: NODE,
  karma: [[/\b(?:check|thresholds)\..*\b(?:lines|branches|functions|statements)$/, "floor"]],
  stryker: [[/^thresholds\.break$/, "floor", "mutation score"]],
  nyc: [[/^exclude$/, "uncounted"], [/^(?:include|watermarks)/, null], ...NODE],
  pytest: [
    [/\baddopts$/, "arguments"],
    [/\btestpaths$/, "root"],
    [/\bpython_files$/, "include"],
    [/\bnorecursedirs$|^collect_ignore(?:_glob)?$/, "exclude"],
    [/\bxfail_strict$/, "enforces"],
  ],
  coverage: [
    [/\bfail_under$/, "floor", "coverage"],
    [/\bomit$/, "uncounted"],
  ],
  codecov: [
    [/\bstatus\..*\btarget$/, "floor"],
    [/\bstatus\..*\bthreshold$/, "ceiling"],
    [/\bstatus\..*\binformational$/, "forgives"],
    [/^(?:coverage\.)?ignore$/, "uncounted"],
  ],
  testcoverage: [
    [/^threshold\.(?:file|package|total)$/, "floor"],
    [/^override\.threshold$/, "floor", "override"],
    [/^exclude\.paths$/, "uncounted"],
  ],
  mvn: [
    [/\bproperties\.(?:skipTests|skipITs|maven\.test\.skip|jacoco\.skip)$/, "skips"],
    [/\b(?:surefire|failsafe|jacoco)\b.*\.configuration\.(?:skip|skipTests|skipITs|skipExec)$/, "skips"],
    [/\.(?:testFailureIgnore|maven\.test\.failure\.ignore)$/, "forgives", "testFailureIgnore"],
    [/\b(?:surefire|failsafe)\b.*\.excludes(?:\.exclude)?$/, "exclude"],
    [/\b(?:surefire|failsafe)\b.*\.includes(?:\.include)?$/, "include"],
    [/\.excludedGroups$/, "without"],
    [/\b(?:surefire|failsafe)\b.*\.(?:groups|test)$/, "only"],
    [/\.rerunFailingTestsCount$/, "ceiling", "retries"],
    [/\bjacoco\b.*(?:\.minimum|Ratio)$|\.(?:mutation|coverage)Threshold$|\bproperties\..*coverage.*min/i, "floor"],
    [/\bjacoco\b.*\.maximum$/, "ceiling"],
    [/\bjacoco\b.*\.excludes\.exclude$/, "uncounted"],
    [/\bjacoco\b.*\.haltOnFailure$/, "forgives", "!haltOnFailure"],
  ],
  gradle: [
    [/(?:^|\.)if\./, null],
    [/\b(?:minimum|minValue|minBound|mutationThreshold)\b/, "floor", "minimum"],
    [/\bfailOnViolation$|\bisFailOnViolation$/, "forgives", "!failOnViolation"],
    [/jacoco|kover|sourceSets|dependencies|configurations|Jar\b|compile|javadoc|checkstyle|spotbugs|pmd/i, null],
    [/test.*\.ignoreFailures(?:\.set)?$/i, "forgives", "ignoreFailures"],
    [/test(?:s|\.configureEach)?\.(?:enabled|isEnabled|onlyIf)$/i, "skips", "!enabled"],
    [/test.*\.exclude(?:Tags|TestsMatching|Categories|Groups|Engines)$/i, "without"],
    [/test.*\.include(?:Tags|TestsMatching|Categories|Groups)$/i, "only"],
    [/test.*\.excludes?$/i, "exclude"],
    [/test.*\.includes?$/i, "include"],
    [/test.*\.maxRetries(?:\.set)?$/i, "ceiling", "retries"],
  ],
};
