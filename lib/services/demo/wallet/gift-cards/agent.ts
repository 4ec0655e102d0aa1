import { REPAIRS_AGENT_FILES } from "../../repairs/agent";

const SCRIPT_PATH = "tools/scripted-agent.mjs";

export const DEMO_AGENT = {
  name: "scripted",
  command: `node ${SCRIPT_PATH}`,
  roles: ["edit", "diagnose", "fix"],
  timeLimitMinutes: 1,
};

const testOf = (imports: string, title: string, body: string): string => `import { expect, it } from "vitest";
${imports}

it("${title}", () => {
  ${body}
});
`;

const ISSUE_CARD = 'import { issueCard } from "../src/gift-cards.js";';

/** For each task, the text that it adds at the end of each file. */
const WORK: Record<string, Record<string, string>> = {
  T1: {
    "src/gift-cards.js": `export function issueCard(giver, cents) {
  if (cents < 500) throw new RangeError("amount_too_small");
  return { giver, cents, isSpent: false };
}
`,
    "test/gift-cards.test.js": testOf(
      ISSUE_CARD,
      "issues no card below five euros",
      'expect(issueCard("Ada", 500).cents).toBe(500);\n  expect(() => issueCard("Ada", 499)).toThrow("amount_too_small");',
    ),
  },
  T2: {
    "src/top-up.js": `
export function addGift(wallet, cents) {
  const credited = topUp(wallet, cents);
  return { ...credited, balance: credited.balance - bonusFor(cents) };
}
`,
    "test/top-up.test.js": `
it("pays no bonus on a gift", async () => {
  const { addGift } = await import("../src/top-up.js");
  expect(addGift(walletWith(0), 2000).balance).toBe(2000);
});
`,
  },
  T3: {
    "src/vouchers.js": '\nexport const giftLabelOf = (card) => "€" + card.cents / 100 + " from " + card.giver;\n',
    "test/gift-labels.test.js": testOf(
      `${ISSUE_CARD}\nimport { giftLabelOf } from "../src/vouchers.js";`,
      "names the giver",
      'expect(giftLabelOf(issueCard("Ada", 2000))).toBe("€20 from Ada");',
    ),
  },
  T4: {
    "src/redemption.js": `import { addGift } from "./top-up.js";

export function redeemCard(wallet, card) {
  if (card.isSpent) throw new Error("card_spent");
  return { wallet: addGift(wallet, card.cents), card: { ...card, isSpent: true } };
}
`,
    "test/redemption.test.js": testOf(
      `${ISSUE_CARD}\nimport { redeemCard } from "../src/redemption.js";\nimport { walletWith } from "./support/wallets.js";`,
      "redeems a card once",
      `const { wallet, card } = redeemCard(walletWith(100), issueCard("Ada", 2000));
  expect(wallet.balance).toBe(2100);
  expect(() => redeemCard(wallet, card)).toThrow("card_spent");`,
    ),
  },
  T5: {
    "docs/gift-cards.md": "# Gift cards\n\nA card is worth five euros or more, is redeemed once, and earns no bonus.\n",
  },
};

const SCRIPT = `// Stands in for a coding agent. It knows the tasks of the gift card plan by heart.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { diagnose, fix } from "./scripted-repairs.mjs";

const work = JSON.parse(readFileSync(new URL("scripted-agent.json", import.meta.url), "utf8"));
const reason = "This script knows only the tasks of the gift card plan.";

function carryOut({ kind, plan, task, items }) {
  if (kind === "edit") return { summary: reason, items: items.map(({ id }) => ({ id, status: "skipped", reason })), files: [] };
  const additions = kind === "task" && plan.id === "gift-cards" && work[task.id];
  if (!additions) return { summary: reason, blocked: reason };
  for (const [path, text] of Object.entries(additions)) {
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || !readFileSync(path, "utf8").includes(text)) appendFileSync(path, text);
  }
  return { summary: task.title };
}

const packet = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(({ diagnose, fix }[packet.kind] ?? carryOut)(packet)));
`;

export const AGENT_FILES = {
  ...REPAIRS_AGENT_FILES,
  [SCRIPT_PATH]: SCRIPT,
  "tools/scripted-agent.json": `${JSON.stringify(WORK, null, 2)}\n`,
};
