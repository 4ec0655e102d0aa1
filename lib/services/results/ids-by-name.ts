import type { KnownTest } from "@/lib/engines/health/history";
import { isSamePath } from "@/lib/formats/reports/names";
import type { TestName } from "@/lib/formats/reports/report";

export type Home = Pick<KnownTest, "repository" | "origin">;

const keyInSuite = ({ title, variant }: TestName): string => (variant ? `${title}\0${variant}` : title);

/** Tests come suite by suite, so a map for each suite takes far less time and memory than keys that spell out whole names. */
export class IdsByName {
  private readonly suites = new Map<string, Map<string, number>>();
  private last?: Home & Pick<TestName, "file" | "suite"> & { key: string };

  get(home: Home, name: TestName): number | undefined {
    return this.suites.get(this.keyOfSuite(home, name))?.get(keyInSuite(name));
  }

  add(test: KnownTest): void {
    const key = this.keyOfSuite(test, test);
    const ids = this.suites.get(key) ?? new Map<string, number>();
    this.suites.set(key, ids.set(keyInSuite(test), test.id));
  }

  private keyOfSuite({ repository, origin }: Home, { file, suite }: TestName): string {
    const { last } = this;
    if (
      last?.repository === repository &&
      last.origin === origin &&
      last.file === file &&
      isSamePath(last.suite, suite)
    )
      return last.key;
    const key = `${repository}\0${origin}\0${file}\0${suite.join("\x01")}`;
    this.last = { repository, origin, file, suite, key };
    return key;
  }
}
