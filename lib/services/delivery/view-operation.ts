import type { Operation } from "@/lib/adapters/database/client";
import type { LoadedProposal } from "../proposals/kind";
import type { OperationStatus, OperationType } from "./operation";
import { stepsOf } from "./run-operation";

export interface OperationView {
  id: string;
  type: OperationType;
  status: OperationStatus;
  error: string | null;
  attempts: number;
  steps: { label: string; status: "done" | "current" | "to_do" }[];
}

export function viewOperation(operation: Operation, proposal: LoadedProposal | null): OperationView {
  const { id, error, attempts, doneSteps } = operation;
  const steps = stepsOf(operation, proposal);
  const current = steps.find(({ name }) => !doneSteps.includes(name));
  return {
    id,
    type: operation.type as OperationType,
    status: operation.status as OperationStatus,
    error,
    attempts,
    steps: steps.map((step) => ({
      label: step.label,
      status: step === current ? "current" : doneSteps.includes(step.name) ? "done" : "to_do",
    })),
  };
}
