import { createToken } from "@/lib/services/access/tokens";
import { requireUser } from "@/lib/services/context";
import type { Installation } from "@/testing/installation";
import { SESSION_COOKIE, sessionToken } from "../serving";
import { storeCiHistory } from "../workloads/ci-history";
import { connectSuite, openPass } from "../workloads/reviewed-suite";

export const SIZES = { reviewers: 50, plans: 500, passes: 5, tests: 5000, runs: 200, uploaded: 5000 };

export interface Reviewer {
  index: number;
  cookie: string;
  /** The number of the pass that they review, with others. */
  pass: number;
}

export interface Scene {
  slug: string;
  specs: string;
  token: string;
  reviewers: Reviewer[];
}

/** Fills an installation with a suite of the usual size, passes that share out its candidates, and their reviewers. */
export async function setScene(winnow: Installation): Promise<Scene> {
  const { db, secret } = winnow.runtime;
  const { ctx, specs } = await connectSuite(winnow, SIZES.plans);
  await storeCiHistory(ctx, SIZES.tests, SIZES.runs);

  const candidates = await db.candidate.findMany({
    where: { status: { not: "refused" } },
    orderBy: { position: "asc" },
  });
  const passes: number[] = [];
  for (let pass = 0; pass < SIZES.passes; pass++) {
    const share = candidates.filter((_, index) => index % SIZES.passes === pass);
    passes.push(await openPass(winnow, ctx, { candidates: share.map(({ fingerprint }) => fingerprint) }));
  }

  const reviewers: Reviewer[] = [];
  for (let index = 0; index < SIZES.reviewers; index++) {
    const { id } = requireUser(await winnow.member(ctx, "reviewer", `Reviewer ${index + 1}`));
    const session = await sessionToken(await db.user.findUniqueOrThrow({ where: { id } }), secret);
    reviewers.push({ index, cookie: `${SESSION_COOKIE}=${session}`, pass: passes[index % passes.length] as number });
  }
  const { token } = await createToken(ctx, { name: "CI", scopes: ["read", "upload", "scan"] });
  return { slug: ctx.workspace.slug, specs, token, reviewers };
}
