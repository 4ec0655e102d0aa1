import { expect, it } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/formats/config";
import { approvalBlocker } from "./approval";
import { TOKEN_SCOPES } from "./permissions";
import { canMove, itemState } from "./proposal";

const ready = {
  grant: { role: "reviewer" },
  state: "in_review",
  itemStates: ["accepted", "rejected", "refused", "suggested"],
  hasApprovedThisRevision: false,
  isTooLarge: true,
  settings: DEFAULT_SETTINGS,
  stack: null,
};

it.each([
  [{}, undefined],
  [{ grant: { role: "viewer" } }, "role"],
  [{ grant: { scopes: TOKEN_SCOPES } }, "role"],
  [{ state: "pr_open" }, "state"],
  [{ itemStates: ["undecided"] }, "undecided"],
  [{ settings: { ...DEFAULT_SETTINGS, stacked_pr: "on" } }, "too_large"],
  [{ hasApprovedThisRevision: true }, "second_approver"],
])("approval with %j is blocked by %s", (facts, code) => {
  expect(approvalBlocker({ ...ready, ...facts })?.code).toBe(code);
});

it("lets no decision outrank a refusal, and no proposal skip approval", () => {
  expect(itemState({ decision: "accepted", isOptional: false }, { isRefused: true })).toBe("refused");
  expect(["draft", "in_review", "stale"].filter((state) => canMove(state, "applying"))).toEqual([]);
});
