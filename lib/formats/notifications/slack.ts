import { WORD_JOINER } from "../markdown-text";
import { oneLine } from "../text";
import type { DigestItem, DigestSection, Link, Payload } from "./payload";

export interface SlackMessage {
  /** Shown in notifications, in place of the blocks. */
  text: string;
  mrkdwn: false;
  unfurl_links: false;
  blocks: { type: "section"; text: { type: "mrkdwn"; text: string; verbatim: true } }[];
}

const LONGEST_BLOCK = 3000;
/** Slack states 50 blocks and no total, but refuses a message whose blocks come to about 13,000 characters. */
const MOST_SECTIONS = 20;
const ROOM_FOR_SECTIONS = 8000;
const LONGEST_URL = 500;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Every mention and link needs angle brackets, except that some clients take a bare "@here" for one. */
function text(raw: string, limit: number): string {
  let written = "";
  for (const character of oneLine(raw).replace(/@(?=(?:here|channel|everyone|all)\b)/gi, `@${WORD_JOINER}`)) {
    const next = written + (ENTITIES[character] ?? character);
    if (next.length >= limit) return `${written}…`;
    written = next;
  }
  return written;
}

function link({ title, url }: Link): string {
  const target = url.replace(/[<>|\s]/g, encodeURIComponent).replaceAll("&", "&amp;");
  const isUsable = /^https?:\/\//.test(target) && target.length <= LONGEST_URL;
  return isUsable ? `<${target}|${text(title, 150)}>` : text(title, 150);
}

const itemLine = (item: DigestItem): string => `• ${link(item)}${item.note ? ` · ${text(item.note, 120)}` : ""}`;

function sectionText(section: DigestSection, room: number): string {
  const heading = `*${link(section)}* (${section.count.toLocaleString("en")})`;
  const lines = section.items.map(itemLine);
  for (;;) {
    const more = section.count - lines.length;
    const written = [heading, ...lines, ...(more > 0 ? [`and ${more.toLocaleString("en")} more`] : [])].join("\n");
    if (written.length <= room || lines.pop() === undefined) return written;
  }
}

export function writeSlackMessage({ data }: Payload): SlackMessage {
  const { workspace, proposal, suggested_owners: owners = [] } = data;
  const opening = [
    `*${link(data)}*`,
    text(data.summary, 800),
    owners.length > 0 && `Suggested owners: ${text(owners.join(", "), 400)}`,
    [text(workspace.name, 100), ...(proposal && proposal.url !== data.url ? [link(proposal)] : [])].join(" · "),
  ];
  const sections = (data.sections ?? []).filter(({ count }) => count > 0).slice(0, MOST_SECTIONS);
  const room = Math.min(LONGEST_BLOCK, ROOM_FOR_SECTIONS / sections.length);
  const blocks = [opening.filter(Boolean).join("\n"), ...sections.map((section) => sectionText(section, room))];
  return {
    text: text(`${workspace.name}: ${data.title}`, 300),
    mrkdwn: false,
    unfurl_links: false,
    // Verbatim, or Slack would turn bare URLs and names into links and mentions.
    blocks: blocks.map((block) => ({ type: "section", text: { type: "mrkdwn", text: block, verbatim: true } })),
  };
}
