import { fileNameOf } from "@/lib/formats/file-paths";
import { JVM_SOURCE } from "../locate";
import type { Source, Subject } from "./runner";

export const JUPITER_ONLY = "Shuffling and running in parallel take effect only on JUnit 5 or later.";

export function classOf({ file, source }: Source): string {
  const name = fileNameOf(file).replace(JVM_SOURCE, "");
  const inPackage = /^[^\S\r\n]*package\s+([\w.]+)/m.exec(source)?.[1];
  return inPackage ? `${inPackage}.${name}` : name;
}

/** A report may have a display name, where the code has the method's. */
export const methodOf = ({ place, title }: Subject): string => place?.title ?? title;

export const shuffleProperties = (seed: number): string[] => [
  "junit.jupiter.testmethod.order.default=org.junit.jupiter.api.MethodOrderer$Random",
  `junit.jupiter.execution.order.random.seed=${seed}`,
];

export const PARALLEL_PROPERTIES = [
  "junit.jupiter.execution.parallel.enabled=true",
  "junit.jupiter.execution.parallel.mode.default=concurrent",
];
