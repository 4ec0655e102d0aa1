/** One line's content. A list item takes two rows: its dash, then what follows the dash. */
interface Row {
  indent: number;
  isDash: boolean;
  key: string | undefined;
  value: string;
}

const ROW = /^( *)(- +)?(?:([A-Za-z]\w{0,99}):(?: +|$))?/;
export const UNUSUAL_CHARACTER =
  /[^\n\r -~\u00A1-\u2027\u202A-\uFEFE]|\r(?!\n)|[\u1680\u2000-\u200A\u202F\u205F\u3000]/;
const KEYWORD = /^(?:true|false|null)$/i;
const NOT_SIMPLE = new Error("The YAML needs the full parser.");

export function giveUp(): never {
  throw NOT_SIMPLE;
}

function scalarOf(text: string): unknown {
  if (text.startsWith('"')) return JSON.parse(text);
  if (/^'[^']*(?:''[^']*)*'$/.test(text)) return text.slice(1, -1).replaceAll("''", "'");
  if (/^(?:0|[1-9]\d{0,8})$/.test(text)) return Number(text);
  if (text === "[]") return [];
  if (/^\[[\w ,./-]+\]$/.test(text)) {
    const items = text.slice(1, -1).split(",");
    return items.map((item) => scalarOf(item.trim()));
  }
  return /^[A-Za-z]/.test(text) && !/: | #|:$/.test(text) && !KEYWORD.test(text) ? text : giveUp();
}

function rowsOf(yaml: string): Row[] {
  const rows: Row[] = [];
  for (const line of yaml.split("\n")) {
    const content = line.trimEnd();
    const [lead = "", spaces = "", dash = "", key] = ROW.exec(content) ?? [];
    if (content === "" || content[spaces.length] === "#") continue;
    if (dash) rows.push({ indent: spaces.length, isDash: true, key: undefined, value: "" });
    rows.push({ indent: spaces.length + dash.length, isDash: false, key, value: content.slice(lead.length) });
  }
  return rows;
}

/**
 * Reads the layout that tools write: block maps and lists, with each value on one line. That takes a small part of the
 * full parser's time. The result is undefined for anything else, valid or not, and is otherwise the full parser's.
 */
export function readSimpleYaml(yaml: string): unknown {
  if (UNUSUAL_CHARACTER.test(yaml)) return undefined;
  const rows = rowsOf(yaml);
  let at = 0;

  function node(): unknown {
    const { indent, isDash, key, value } = rows[at] ?? giveUp();
    if (isDash) return list(indent);
    if (key) return map(indent);
    at++;
    return scalarOf(value);
  }

  function list(indent: number): unknown[] {
    const items: unknown[] = [];
    while (rows[at]?.isDash && rows[at]?.indent === indent) {
      at++;
      items.push(node());
    }
    return items;
  }

  function map(indent: number): Record<string, unknown> {
    const entries: Record<string, unknown> = {};
    for (let row = rows[at]; row?.key && row.indent === indent; row = rows[at]) {
      if (Object.hasOwn(entries, row.key) || KEYWORD.test(row.key)) giveUp();
      const next = rows[++at];
      const opensBlock = next?.isDash ? next.indent >= indent : next?.key && next.indent > indent;
      entries[row.key] = row.value === "" && opensBlock ? node() : scalarOf(row.value);
    }
    return entries;
  }

  try {
    const value = rows[0]?.key ? node() : undefined;
    return at === rows.length ? value : undefined;
  } catch {
    return undefined;
  }
}
