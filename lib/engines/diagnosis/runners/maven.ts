import { JVM_SOURCE } from "../locate";
import { classOf, JUPITER_ONLY, methodOf, PARALLEL_PROPERTIES, shuffleProperties } from "./jvm";
import type { Invocation, Job, Runner } from "./runner";

function run({ subject }: Job, method: string, properties: string[] = []): Invocation {
  const name = classOf(subject).replaceAll(".", "/");
  const tests = `test=${name}${method},${name}$*${method}`;
  const all = [tests, "surefire.rerunFailingTestsCount=0", ...properties];
  return { args: ["--batch-mode", ...all.map((property) => `-D${property}`)] };
}

export const maven: Runner = {
  name: "Maven",
  groupName: "class",
  files: JVM_SOURCE,
  named: /\bmvnw?\b/,
  configuration: /^pom\.xml$/,
  command: ["mvn", "test"],
  installed: ["mvnw"],
  reportsIn: "target/surefire-reports",
  alone: (job) => run(job, `#${methodOf(job.subject)}`),
  group: (job) => run(job, ""),
  shuffled: (job, seed) => run(job, "", shuffleProperties(seed)),
  parallel: (job) => run(job, "", PARALLEL_PROPERTIES),
  caveat: JUPITER_ONLY,
};
