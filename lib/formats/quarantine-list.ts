import { z } from "zod";

const name = z.object({ file: z.string(), suite: z.array(z.string()), title: z.string(), variant: z.string() });

const quarantinedTest = z.object({
  repository: z.string(),
  names: z.array(name).describe("As uploads store them: its present name, then its former ones."),
  url: z.string().describe("The test's page."),
  reason: z.string(),
  owner: z.string().nullable(),
  fix_by: z.iso.date(),
});

/** What the server tells the gate, and what the gate keeps for when the server cannot be reached. */
export const quarantineList = z.object({
  workspace: z.string(),
  repositories: z.array(z.string()).describe("Those that results can be about."),
  default_repository: z.string().nullable().describe("The one that results are about when they name none."),
  tests: z.array(quarantinedTest),
});

export type QuarantineList = z.infer<typeof quarantineList>;
export type QuarantinedTest = z.infer<typeof quarantinedTest>;
