import { compareText } from "./text";

export const FEATURE_PATTERN = String.raw`(?:FEAT(?:-[A-Z][A-Z0-9]{1,5})?|INIT)-\d{4}-\d{4}`;
export const TEST_ID_PATTERN = "[a-z0-9][a-z0-9-]*";

const FEATURE_ID = new RegExp(`^${FEATURE_PATTERN}$`);
const TASK_ID = new RegExp(String.raw`^${FEATURE_PATTERN}(?:/F\d{2})?/(?:T\d{2}(?:H\d+)?|G\d+-[A-Z]+)$`);
const TEST_ID = new RegExp(`^${TEST_ID_PATTERN}$`);
const CURATION_BRANCH = new RegExp(String.raw`^qa-curation/(${FEATURE_PATTERN})[-/](?:(F\d{2})[-/])?(.+)$`);

/** A plan's test. Its id is unique only within its feature. */
export interface TestRef {
  feature: string;
  testId: string;
}

export const isFeatureId = (text: string): boolean => FEATURE_ID.test(text);
export const isTaskId = (text: string): boolean => TASK_ID.test(text);
export const isTestId = (text: string): boolean => TEST_ID.test(text);

export const featureOfTask = (task: string): string => task.slice(0, task.indexOf("/"));
export const testKey = (test: TestRef): string => `${test.feature}/${test.testId}`;
export const refOf = ({ feature, testId }: TestRef): TestRef => ({ feature, testId });
export const isSameTest = (a: TestRef, b: TestRef): boolean => a.testId === b.testId && a.feature === b.feature;

/** Test-id order, then the lower feature id. It picks survivors and settles which removal is refused. */
export function compareTests(a: TestRef, b: TestRef): number {
  return compareText(a.testId, b.testId) || compareText(a.feature, b.feature);
}

export function branchOfTask(task: string): string {
  return `qa-curation/${task.replaceAll("/", "-")}`;
}

export function taskOfBranch(branch: string): string | null {
  const task = CURATION_BRANCH.exec(branch)?.slice(1).filter(Boolean).join("/");
  return task && isTaskId(task) ? task : null;
}

export interface IssueRef {
  repository: string;
  number: number;
}

export function parseIssueRef(text: string): IssueRef | null {
  const [, repository, number] = /^([\w.-]+\/[\w.-]+)#(\d{1,9})$/.exec(text) ?? [];
  return repository ? { repository, number: Number(number) } : null;
}

export const formatIssueRef = (issue: IssueRef): string => `${issue.repository}#${issue.number}`;

/** A commit's id as it is shown to people. */
export const shortCommit = (commit: string): string => commit.slice(0, 7);
