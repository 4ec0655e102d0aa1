import {
  type SubjectInput,
  VERIFICATION_SOURCES,
  type VerificationChoice,
  type VerificationRow,
  type VerificationSource,
} from "@/lib/services/verification/view-types";

export type ChosenSubject = Required<SubjectInput>;

export function subjectOf({ repository, source, branch, pullRequest, proposalNumber }: VerificationRow): ChosenSubject {
  return {
    repository,
    source,
    subject: String({ branch, pull_request: pullRequest?.number, proposal: proposalNumber }[source]),
  };
}

/** The newest branch with work of its own, or the newest delivered proposal. */
export function likelySubject(choice: VerificationChoice, source: VerificationSource): ChosenSubject {
  const { repository, branches, defaultBranch, proposals } = choice;
  const subjects = {
    branch: branches.find((branch) => branch !== defaultBranch) ?? defaultBranch,
    pull_request: "",
    proposal: String(proposals[0]?.number ?? ""),
  };
  return { repository, source, subject: subjects[source] };
}

/** What the page's address names, and a guess at whatever it leaves out. */
export function openingSubject(
  choices: [VerificationChoice, ...VerificationChoice[]],
  named: Record<string, string | undefined>,
): ChosenSubject {
  const source = VERIFICATION_SOURCES.find((each) => each === named.source) ?? "branch";
  const hasIt = ({ proposals, branches }: VerificationChoice): boolean =>
    source === "proposal" ? proposals.some(({ number }) => String(number) === named.subject) : branches.length > 1;
  const choice = choices.find(({ repository }) => repository === named.repository) ?? choices.find(hasIt) ?? choices[0];
  return { ...likelySubject(choice, source), ...(named.subject && { subject: named.subject }) };
}
