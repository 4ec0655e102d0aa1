import ignore from "ignore";
import type { ArtifactPull } from "@/lib/adapters/database/client";
import type { Actions, ArtifactPage } from "@/lib/adapters/forge/actions";
import { DAY_MS, HOUR_MS } from "@/lib/formats/time";
import type { WorkspaceContext } from "../context";

const OLDER_PAGES_PER_JOB = 5;
const MOST_PAGES = 200;
/** The longest that GitHub can be set to keep an artifact. It goes on listing them afterwards. */
const LONGEST_KEPT_MS = 400 * DAY_MS;
/** One that was slow to upload appears among those that have been listed. */
const OVERLAP_MS = HOUR_MS;

/** Globs with commas between them, in any letter case. One that starts with `!` takes names back out. */
function matcherOf(pattern: string): (name: string) => boolean {
  const globs = ignore({ allowRelativePaths: true }).add(pattern.split(",").map((glob) => glob.trim()));
  return (name) => name !== "" && globs.ignores(name);
}

/** GitHub lists the newest first but does not promise to, so one old artifact does not end the walk. */
const reachesBack = ({ artifacts, isLast }: ArtifactPage, time: number): boolean =>
  isLast || artifacts.every(({ createdAt }) => createdAt.getTime() < time);

/** Notes the matching artifacts that are new, and some more of the old ones. When nothing has changed, that is one request. */
export async function listArtifacts(ctx: WorkspaceContext, pull: ArtifactPull, actions: Actions): Promise<void> {
  const matches = matcherOf(pull.pattern);
  const earliest = ctx.now().getTime() - LONGEST_KEPT_MS;
  // An admin may change the pattern meanwhile, which starts the listing again.
  const where = { id: pull.id, pattern: pull.pattern };
  const save = (data: Partial<ArtifactPull>): Promise<unknown> => ctx.db.artifactPull.updateMany({ where, data });

  async function read(number: number, etag?: string | null): Promise<ArtifactPage | null> {
    const page = await actions.listArtifacts(number, etag);
    const data = (page?.artifacts ?? []).flatMap(({ isExpired, ...artifact }) =>
      !isExpired && matches(artifact.name) ? { ...artifact, pullId: pull.id, runAfter: ctx.now() } : [],
    );
    if (data.length > 0) await ctx.db.artifact.createMany({ data, skipDuplicates: true });
    return page;
  }

  let { olderPage } = pull;
  const first = await read(1, pull.etag);
  if (first) {
    const known = pull.listedUpTo ? pull.listedUpTo.getTime() - OVERLAP_MS : Number.POSITIVE_INFINITY;
    let page: ArtifactPage | null = first;
    for (let number = 2; number <= MOST_PAGES && page && !reachesBack(page, known); number++) page = await read(number);
    if (reachesBack(first, earliest)) olderPage = null;
    const newest = Math.max(earliest, ...first.artifacts.map(({ createdAt }) => createdAt.getTime()));
    await save({ etag: first.etag, listedUpTo: new Date(newest), olderPage });
  }
  for (let count = 0; olderPage !== null && count < OLDER_PAGES_PER_JOB; count++) {
    const page = await read(olderPage);
    olderPage = page && !reachesBack(page, earliest) && olderPage < MOST_PAGES ? olderPage + 1 : null;
    await save({ olderPage });
  }
}
