import type { ClaimedObservation, ClaimedReview } from "@/lib/formats/agents/report";
import { plural } from "@/lib/formats/text";
import { unique } from "../../collections";
import { checkQuotation } from "../../task-plans/quotation";
import type { Observation, Plan, Quote, Review } from "../plan";
import { observe, REVIEW_LABELS } from "./review";
import { settleReviews } from "./settle";

export type Verdict = Pick<Plan, "reviews" | "risks" | "question">;

export interface Claims {
  agent: string;
  /** Or why there is no report. */
  reviews: ClaimedReview[] | { error: string };
  /** The commit's text of each file that is quoted. */
  texts: Map<string, string>;
  /** What it changed, though it was only to read. */
  touched: string[];
}

const isFinished = ({ status }: Pick<Review, "status">): boolean => status === "PASS" || status === "NOT_APPLICABLE";

function isHttps(source: string): boolean {
  if (!/^https:\/\/\S+$/i.test(source) || !URL.canParse(source)) return false;
  // A name before "@" can pass for the host.
  const { username, password } = new URL(source);
  return !username && !password;
}

/** The file's own lines, if the quotation starts on the line that it names. Otherwise what is wrong with it. */
function verify({ file, line, text }: Quote, source: string | undefined): Quote | string {
  if (source === undefined) return `${file} is not in the repository`;
  if (!text.trim()) return `it is not in ${file}`;
  const lines = source.split(/\r?\n/);
  const checked = checkQuotation(lines, line, text);
  const count = text.trim().split("\n").length;
  if (checked.holds) return { file, line, text: lines.slice(line - 1, line - 1 + count).join("\n") };
  return checked.foundAt ? `it is at ${file}:${checked.foundAt}, not line ${line}` : `it is not in ${file}`;
}

function sectionsOf(observations: ClaimedObservation[], { agent, texts }: Claims): Review["sections"] {
  const [backed, unbacked]: [Observation[], Observation[]] = [[], []];
  for (const { text, quote } of observations) {
    const checked = quote && verify(quote, texts.get(quote.file));
    if (!checked) unbacked.push(observe(text));
    else if (typeof checked === "string") unbacked.push(observe(`${text} (Its quotation is wrong: ${checked}.)`));
    else backed.push({ text, tests: [], quote: checked });
  }
  return [
    { title: `Claimed by ${agent}, with a verified quotation`, observations: backed },
    { title: `Claimed by ${agent}, unverified`, observations: unbacked },
  ].filter((section) => section.observations.length > 0);
}

/** A claim can hold a review up, but never clears what Winnow itself found. */
function merge(own: Review, claims: Claims): Review {
  const { agent, reviews } = claims;
  const withStatus = (status: Review["status"], cause: string): Review =>
    isFinished(own) ? { ...own, status, cause, by: agent } : { ...own, by: agent };
  const claim = "error" in reviews ? undefined : reviews.find(({ name }) => name === own.name);
  if (!claim) {
    if (own.route?.need === "not needed") return own;
    return withStatus("ERROR", "error" in reviews ? reviews.error : `The report of ${agent} leaves it out.`);
  }
  const review = isFinished(claim)
    ? { ...own, by: agent }
    : withStatus(claim.status, claim.cause?.trim() || `${agent} could not finish it, and gave no reason.`);
  return {
    ...review,
    status: review.status === "NOT_APPLICABLE" && claim.status === "PASS" ? "PASS" : review.status,
    sections: [...sectionsOf(claim.observations, claims), ...own.sections],
    sources: unique(claim.sources ?? []).filter(isHttps),
  };
}

function doubtsOf({ agent, reviews, touched }: Claims): Observation[] {
  const doubts = ("error" in reviews ? [] : reviews).flatMap(({ name, sources = [] }) => {
    const count = sources.filter((source) => !isHttps(source)).length;
    const dropped = `${plural(count, "source")} that ${agent} cited in the ${REVIEW_LABELS[name]} review`;
    return count === 0 ? [] : observe(`Winnow dropped ${dropped}, because only plain HTTPS addresses are kept.`);
  });
  if (touched.length > 0)
    doubts.push(
      observe(
        `${agent} changed ${plural(touched.length, "file")} while reviewing, such as ${touched[0]}. Winnow threw that away.`,
      ),
    );
  return doubts;
}

/** Puts an agent command's reviews beside Winnow's own. No item changes, so no claim can justify an edit. */
export function weighClaims(plan: Verdict, claims: Claims): Verdict {
  const reviews = plan.reviews.map((own) => merge(own, claims));
  const [before, after] = [settleReviews(plan.reviews), settleReviews(reviews)];
  const standing = plan.risks.filter(({ text }) => !before.risks.some((risk) => risk.text === text));
  return { reviews, risks: [...standing, ...after.risks, ...doubtsOf(claims)], question: after.question };
}
