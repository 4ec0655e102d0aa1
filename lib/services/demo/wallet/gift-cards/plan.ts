const PLAN_PATH = "plans/gift-cards/plan.yaml";
const SPEC_PATH = "plans/gift-cards/requirement-spec.md";

const REQUIREMENTS = `| Id | Requirement | Status | Evidence |
| --- | --- | --- | --- |
| R1 | A rider can buy a gift card of five euros or more | buildable | src/top-up.js:5 "amount_too_small" |
| R2 | A gift card is redeemed into a wallet, once | buildable | src/vouchers.js:4 "redeem(code)" |
| R3 | Gifted credit earns no bonus | buildable | src/top-up.js:1 "export const bonusFor" |
| R4 | The label of a gift card names its giver | buildable | src/vouchers.js:14 "export const labelOf" |
| R5 | The giver gets an email when the card is redeemed | buildable | Nothing sends email yet |
`;

const specOf = (head: string): string => `---
scope_closed: true
git_head: ${head}
---

# Gift cards

Riders want to give each other credit without knowing each other's accounts.

${REQUIREMENTS}`;

/** It has a mistyped path, leaves R5 out, claims cover for a risky task, and quotes a line that a later commit changes. */
const planOf = (head: string): string => `run:
  id: gift-cards
  plan_head: ${head}
  spec: ${SPEC_PATH}

tasks:
  - id: T1
    title: Issue a gift card
    declared_files: [src/gift-cards.js, test/gift-cards.test.js]
    depends_on: []
    requirements: [R1]
    grounding:
      - { path: src/gift-cards.js, disposition: new, evidence: 'sold like src/passes.js:2 "const cents = 800"' }
      - { path: test/gift-cards.test.js, disposition: new, evidence: its folder exists }
    facets: { breadth: 2, novelty: new-surface, logic: branching, test_surface: new-tests, uncertainty: low, risk: [] }
    tdd_spec:
      - requirement: R1
        disposition: new-surface
        file: test/gift-cards.test.js
        given_when_then: Given 499 cents, when a card is issued, then it is refused
        skeleton: expect(() => issueCard("Ada", 499)).toThrow("amount_too_small");

  - id: T2
    title: Pay no bonus on a gift
    declared_files: [src/top-up.js, test/top-up.test.js]
    depends_on: []
    requirements: [R3]
    grounding:
      - { path: src/top-up.js, disposition: exists, evidence: it adds the bonus }
      - { path: test/top-up.test.js, disposition: exists, evidence: it tests the bonus }
    facets:
      breadth: 2
      novelty: imitate
      logic: branching
      test_surface: update-existing
      uncertainty: low
      risk: [{ class: money, cite: src/top-up.js }]
    tdd_spec:
      - requirement: R3
        disposition: covered-by-existing
        covered_by: test/top-up.test.js::pays the bonus into the wallet
        reason: The bonus has tests already

  - id: T3
    title: Name the giver on the label
    declared_files: [src/voucher.js, test/gift-labels.test.js]
    depends_on: [T1]
    requirements: [R4]
    grounding:
      - { path: src/voucher.js, disposition: exists, evidence: it makes the labels }
      - { path: test/gift-labels.test.js, disposition: new, evidence: its folder exists }
    facets: { breadth: 2, novelty: imitate, logic: none, test_surface: new-tests, uncertainty: low, risk: [] }
    tdd_spec:
      - requirement: R4
        disposition: new-surface
        file: test/gift-labels.test.js
        given_when_then: Given a card from Ada, when it is labelled, then the label names her
        skeleton: expect(giftLabelOf(issueCard("Ada", 2000))).toBe("€20 from Ada");

  - id: T4
    title: Redeem a gift card
    declared_files: [src/redemption.js, test/redemption.test.js]
    depends_on: [T1, T2]
    requirements: [R2]
    grounding:
      - { path: src/redemption.js, disposition: new, evidence: its folder exists }
      - { path: test/redemption.test.js, disposition: new, evidence: its folder exists }
    facets:
      breadth: 2
      novelty: novel-algorithm
      logic: stateful
      test_surface: new-tests
      uncertainty: high
      risk: [{ class: money, cite: src/top-up.js }]
    tdd_spec:
      - requirement: R2
        disposition: new-surface
        file: test/redemption.test.js
        given_when_then: Given a spent card, when it is redeemed again, then it is refused
        skeleton: expect(() => redeemCard(wallet, spent)).toThrow("card_spent");

  - id: T5
    title: Tell support about gift cards
    declared_files: [docs/gift-cards.md]
    depends_on: [T1, T3, T4]
    requirements: []
    grounding:
      - { path: docs/gift-cards.md, disposition: new, evidence: the first page of its kind }
    facets: { breadth: 1, novelty: mechanical, logic: none, test_surface: none, uncertainty: low, risk: [] }
    tdd_spec:
      - disposition: no-behavior
        reason: It is prose alone

open_questions:
  - question: Does a gift card expire?
    proposed_default: No. It is good until it is redeemed.
    blocking: true
`;

/** A planner's work at a commit. */
export const planFiles = (head: string): Record<string, string> => ({
  [PLAN_PATH]: planOf(head),
  [SPEC_PATH]: specOf(head),
});
