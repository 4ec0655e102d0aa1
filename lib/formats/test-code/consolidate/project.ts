import { folderPrefixOf } from "../../file-paths";
import type { TestFile } from "../model";
import { withGoTypes } from "./go-types";

const BUILD_FILE = /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/;
/** The artifact itself, or the one that brings in all of Jupiter. */
const JUPITER_PARAMS = /\bjunit-jupiter(?:-params)?["':<]|\bspring-boot-starter-test\b|\buseJUnitJupiter\(/;

/** Tells the files on which its tables depend: its Go package, or the builds that it is part of. Null if there are none. */
export function bearsOnTables(path: string, { language, tests }: TestFile): ((other: string) => boolean) | null {
  if (!tests.some(({ shape }) => shape)) return null;
  if (language === "go") return (other) => other.endsWith(".go") && folderPrefixOf(other) === folderPrefixOf(path);
  return language === "java" ? (other) => BUILD_FILE.test(other) && path.startsWith(folderPrefixOf(other)) : null;
}

/** The model, with what its tables need from the repository's other files. */
export function withProject(path: string, model: TestFile, files: ReadonlyMap<string, string>): TestFile {
  const bears = bearsOnTables(path, model);
  const around = bears ? [...files].filter(([other]) => bears(other)) : [];
  if (around.length === 0) return model;
  const sources = around.map(([, text]) => text);
  if (model.language === "java") {
    const isListed = (build: string): boolean =>
      JUPITER_PARAMS.test(build.replace(/<!--.*?-->|^[ \t]*\/\/[^\n]*/gms, ""));
    return { ...model, project: { hasJupiterParams: sources.some(isListed) } };
  }
  const testNames = around.flatMap(([other, text]) =>
    other === path ? [] : (text.match(/(?<=^func )Test\w*/gm) ?? []),
  );
  return { ...withGoTypes(model, sources), project: { testNames } };
}
