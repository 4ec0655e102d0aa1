import type { Checked } from "@/lib/formats/problem";
import { READY_WITHIN_SECONDS } from "@/lib/formats/verification/block";
import type { Scenario, VerificationRequest } from "@/lib/formats/verification/model";
import { DraftFault, draftOfStep, linesOf, NEW_STEP, readWhole, type StepDraft, stepOf } from "./step-draft";

export type ScenarioDraft = Omit<Scenario, "steps"> & { steps: StepDraft[] };

/** A request as it is typed, which need not make sense yet. */
export interface RequestDraft {
  requirements: string;
  expectedFiles: string;
  mustNotDo: string;
  proseRules: string;
  commands: VerificationRequest["commands"];
  start: string;
  ready: string;
  readyWithinSeconds: string;
  scenarios: ScenarioDraft[];
  changedFiles: string;
  summary: string;
}

export const NEW_REQUEST: RequestDraft = {
  requirements: "",
  expectedFiles: "",
  mustNotDo: "",
  proseRules: "",
  commands: [],
  start: "",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the cycle fills the port in.
  ready: "http://127.0.0.1:${PORT}/",
  readyWithinSeconds: String(READY_WITHIN_SECONDS),
  scenarios: [],
  changedFiles: "",
  summary: "",
};

export const NEW_SCENARIO: ScenarioDraft = {
  id: "",
  source: "caller-provided",
  category: null,
  actor: "user",
  preconditions: "none",
  steps: [NEW_STEP],
  expected: "",
  whyNeeded: "",
  priority: "H",
  needsJudging: false,
  evidencePath: null,
};

export const draftOfScenario = (scenario: Scenario): ScenarioDraft => ({
  ...scenario,
  steps: scenario.steps.map(draftOfStep),
});

export const draftOf = ({ app, ...request }: VerificationRequest): RequestDraft => ({
  ...NEW_REQUEST,
  ...request,
  ...(app && { ...app, readyWithinSeconds: String(app.readyWithinSeconds) }),
  expectedFiles: request.expectedFiles.join("\n"),
  mustNotDo: request.mustNotDo.join("\n"),
  proseRules: request.proseRules?.join("\n") ?? "",
  scenarios: request.scenarios.map(draftOfScenario),
  changedFiles: request.changedFiles.join("\n"),
});

function checked<T>(read: () => T): Checked<T> {
  try {
    return { ok: true, value: read() };
  } catch (error) {
    if (error instanceof DraftFault) return { ok: false, message: error.message };
    throw error;
  }
}

function readScenario({ steps, ...scenario }: ScenarioDraft, name: string): Scenario {
  const id = scenario.id.trim();
  if (!id) throw new DraftFault(`${name} needs a name.`);
  return { ...scenario, id, steps: steps.map((step, index) => stepOf(step, `${id}, step ${index + 1}`)) };
}

export const scenarioOf = (draft: ScenarioDraft): Checked<Scenario> => checked(() => readScenario(draft, "The probe"));

export const requestOf = ({
  start,
  ready,
  readyWithinSeconds,
  proseRules,
  ...draft
}: RequestDraft): Checked<VerificationRequest> =>
  checked(() => ({
    ...draft,
    expectedFiles: linesOf(draft.expectedFiles),
    mustNotDo: linesOf(draft.mustNotDo),
    ...(proseRules.trim() && { proseRules: linesOf(proseRules) }),
    commands: draft.commands.filter(({ command }) => command.trim()),
    app: start.trim()
      ? { start, ready, readyWithinSeconds: readWhole(readyWithinSeconds, "The application's time to start") }
      : null,
    scenarios: draft.scenarios.map((scenario, index) => readScenario(scenario, `Scenario ${index + 1}`)),
    changedFiles: linesOf(draft.changedFiles),
  }));
