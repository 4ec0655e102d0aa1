import { z } from "zod";
import { fromJson, type ProposalItem } from "@/lib/adapters/database/client";
import { ACTIONS } from "@/lib/engines/harness/plan";
import { placeKey } from "@/lib/formats/test-code/place";
import { parseInput, ServiceError } from "../errors";
import { repositoryPath, textField } from "../fields";
import type { HarnessAmendment } from "./basis";
import type { HarnessEvidence } from "./evidence";
import { actionsOf } from "./items";

const blankless = <T extends string>(text: T | undefined): T | undefined => (text?.trim() ? text : undefined);

const amendmentInput = z.object({
  action: z.enum(ACTIONS).optional(),
  // Its first line's indentation is part of it, so it is not trimmed.
  source: z
    .string()
    .refine((source) => textField("A test", 100_000).safeParse(source).success, "That test is too long, or not text.")
    .optional()
    .transform(blankless),
  agent: textField("An agent command's name", 100).optional().transform(blankless),
  instructions: textField("The instructions", 4000).optional().transform(blankless),
  files: z
    .array(z.object({ path: repositoryPath("A file") }))
    .max(50, "An item can name at most 50 files.")
    .optional(),
  title: textField("A title", 200)
    .regex(/^\P{Cc}*$/u, "A title must be one line.")
    .optional()
    .transform(blankless),
  leftOut: z.array(z.string()).max(1000).optional(),
});

export function checkAmendment(item: ProposalItem, given: unknown): HarnessAmendment {
  const { finding } = fromJson<HarnessEvidence>(item.evidence);
  const amendment = parseInput(amendmentInput, given);
  const { action = finding.action, source, agent, leftOut = [] } = amendment;
  const refuse = (message: string): ServiceError => new ServiceError("invalid", message);
  if (!actionsOf(finding).includes(action)) throw refuse(`This item can be one of: ${actionsOf(finding).join(", ")}.`);
  if (source && agent) throw refuse("Write the test here or hand it to an agent command, not both.");
  const members = finding.tests.map(placeKey);
  const staying = members.filter((key) => !leftOut.includes(key));
  if (action === "consolidate" && staying.length < 2) throw refuse("A table needs at least two tests.");
  const left = action === "consolidate" ? members.filter((key) => leftOut.includes(key)) : [];
  return { ...amendment, leftOut: left.length > 0 ? left : undefined };
}
