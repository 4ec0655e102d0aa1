import { fileNameOf } from "../file-paths";
import { type Document, firstHeading, listOf, textOf } from "./document";
import { codeSpansIn, idsIn, priorityIn, taskName, tasksIn } from "./mentions";
import { type Entry, isUnder, labelled } from "./outline";
import type { TestCase } from "./task";

const TASK_LABEL = "(?:related |source |linked )?tasks?|tarefas?";
const REAL_LABEL =
  "real(?: dependenc(?:y|ies)| services?)?|depend[eê]ncias reais|(?:do not|must not|never) mock|not mocked";
const REAL_HEADING = /^(?:real (?:dependencies|services)|dependencias reais)$/;
const NAME = "`?([\\w@][\\w@./-]*\\w)`?";
const KIND =
  "database|db|server|service|gateway|client|store|queue|api|broker|cache|module|provider|repository|file ?system|clock";
const WELL_KNOWN =
  /^(?:database|db|sqlite|postgres(?:ql)?|mysql|redis|mongo(?:db)?|kafka|rabbitmq|s3|stripe|git|docker|http|network|filesystem|clock)$/i;
const SET_UP = /^(?:pre ?conditions|pre condicoes|prerequisites|dependencies|environment|set ?up)$/;
const AFTER_REAL = new RegExp(
  `(?<!\\b(?:no|not|without|never)(?: \\w+){0,2} )\\b(?:real|unmocked) (?!time\\b|world\\b|dependenc)${NAME}(?: (${KIND})\\b)?`,
  "gi",
);
const DECLARED_REAL = [
  new RegExp(
    `${NAME}\\**\\s*(?:\\(real\\b|[:|] real\\s*(?:$|[|.,(])|(?:is|are|must be) (?:real|not mocked)|must not be mocked)`,
    "gi",
  ),
  new RegExp(`(?:do not|never|must not) mock (?:the )?${NAME}`, "gi"),
];
const NO_DEPENDENCY = /^(?:and|or|the|for|with|in|of|to|is|are|not|user|users|one|ones|data|dependencies|it|they)$/i;

const namesIn = (list: string): string[] =>
  listOf(list.replace(/\([^)]*\)|[`*]|\.$/g, "").replace(/;| and | e /g, ","));

/** "Real" is an everyday word, so outside the set-up it must come before something that is plainly a dependency. */
function realInProse(entry: Entry): string[] {
  const described = [...entry.text.matchAll(AFTER_REAL)].flatMap(([whole, name = "", kind]) => {
    const isDependency = kind || whole.includes("`") || WELL_KNOWN.test(name) || isUnder(entry, SET_UP);
    return isDependency ? [name, ...(kind && WELL_KNOWN.test(kind) ? [kind] : [])] : [];
  });
  return [
    ...described,
    ...DECLARED_REAL.flatMap((pattern) => [...entry.text.matchAll(pattern)].map(([, name = ""]) => name)),
  ];
}

function realIn({ fields, entries }: Document): string[] {
  const listed = entries.filter((entry) => entry.kind === "item" && isUnder(entry, REAL_HEADING));
  const names = [
    ...listOf(fields.real ?? fields.real_dependencies ?? fields["real-dependencies"]),
    ...namesIn(labelled(entries, REAL_LABEL) ?? ""),
    ...listed.flatMap(({ text }) => codeSpansIn(text)[0] ?? namesIn(text.split(/:| [-–—] /)[0] ?? "")),
    ...entries.flatMap(realInProse).filter((name) => !NO_DEPENDENCY.test(name)),
  ];
  return [...new Set(names)];
}

function tasksOf({ fields, entries }: Document): string[] {
  const label = labelled(entries, TASK_LABEL) ?? "";
  const listed = [...listOf(fields.tasks ?? fields.task), ...namesIn(label)]
    .map(taskName)
    .filter((name) => /^task_\d+$/.test(name));
  const declared = [...listed, ...tasksIn(label)];
  return [...new Set(declared.length > 0 ? declared : entries.flatMap(({ text }) => tasksIn(text)))];
}

export function readTestCase(path: string, document: Document): TestCase {
  const { fields, entries } = document;
  const name = fileNameOf(path).slice(0, -".md".length);
  const id = textOf(fields.id) || (idsIn(name)[0] ?? name);
  const automation =
    textOf(fields.automation) || labelled(entries, "automation(?: target| status)?|target|execution|type");
  return {
    ...{ id, path, tasks: tasksOf(document), real: realIn(document) },
    title: textOf(fields.title) || firstHeading(document).replace(/^TC-[\w-]+[\s:–—-]*/, ""),
    priority: priorityIn(textOf(fields.priority) || (labelled(entries, "priority|prioridade") ?? "")),
    isManual: [automation, labelled(entries, "automation target|target")].some((value) =>
      /^`?manual/i.test(value ?? ""),
    ),
  };
}
