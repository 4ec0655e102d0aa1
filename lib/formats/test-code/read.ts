import { readGo } from "./go";
import { readJava } from "./java";
import { readJavaScript } from "./javascript";
import type { Language, TestFile } from "./model";
import { readPython } from "./python";
import type { SyntaxTree } from "./syntax";

const READERS: Record<Language, (tree: SyntaxTree) => TestFile> = {
  javascript: readJavaScript,
  python: readPython,
  go: readGo,
  java: readJava,
};

export const readTestFile = (language: Language, tree: SyntaxTree): TestFile => READERS[language](tree);
