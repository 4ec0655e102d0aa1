import { unique } from "../../../collections";

/** Words that say nothing of which dependency is meant. */
const FILLER = new Set(
  `mock mocks mocked fake stub stubbed dummy real new make create get open connect set setup up test tests the a an of to in for and
  with memory src lib app apps pkg internal js ts mjs index self this global window https www com org io localhost impl default`.split(
    /\s+/,
  ),
);
/** These name a dependency only where nothing else does. */
const VAGUE = new Set(["api", "service", "client", "server", "http", "provider", "instance", "connection", "local"]);

/** A test case says "the database", and its test mocks `pg`. */
const KINDS: [string, RegExp][] = [
  [
    "database",
    /^(?:db|sql\w*|\w+sql\d?|postgres|pgx?|psycopg\d?|asyncpg|mongo\w*|prisma|knex|sequelize|typeorm|gorm|jdbc|repo|repository|dao|banco)$/,
  ],
  ["cache", /^(?:\w*redis|memcached?|valkey|jedis)$/],
  ["mail", /^(?:e?mail\w*|smtp\w*|nodemailer|sendgrid)$/],
  ["queue", /^(?:kafka\w*|rabbit\w*|amqp\w*|sqs|nats|broker|bullmq|celery)$/],
  ["payment", /^(?:stripe|paypal|braintree|adyen)$/],
  ["filesystem", /^(?:fs|memfs|pyfakefs|afero|disk)$/],
  ["aws", /^(?:s3|boto\w*|moto)$/],
  ["api", /^(?:http|fetch|axios|requests|httpx|urllib\d?|network|backend|rest)$/],
];

/** The words by which a dependency is known, with its kind among them. */
export function wordsOf(name: string): string[] {
  const spaced = name
    .replace(/file system/gi, "filesystem")
    .replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, " ");
  const words = (spaced.toLowerCase().match(/\p{L}[\p{L}\d]*/gu) ?? []).filter((word) => !FILLER.has(word));
  const kinds = words.flatMap((word) => KINDS.find(([, pattern]) => pattern.test(word))?.[0] ?? []);
  return unique([...words.map((word) => word.replace(/(?<=\w{3})s$/, "")), ...kinds]);
}

/** Whether `other` may be a name for `dependency`. */
export function isNameFor(dependency: string, other: string): boolean {
  const [own, others] = [wordsOf(dependency), wordsOf(other)];
  const telling = own.filter((word) => !VAGUE.has(word));
  return (telling.length > 0 ? telling : own).some((word) => others.includes(word));
}

const INCIDENTAL = [
  /(?:^|[./])(?:timers|time|datetime|Date|clock|Clock|sleep|now|utcnow|setTimeout|setInterval|performance)(?:$|\.)/,
  /(?:^|[./])(?:console|log|logger|logging|print|stdout|stderr|stdin|argv|exit|env|environ|getenv|cwd|platform|isatty)(?:$|\.)/i,
  /(?:fake|mock|dummy)\w*(?:ya?ml|json|data|path|dir|file|text|name|token|config|settings)$/i,
  /random|uuid|nanoid|Logger$|Observer$|matchMedia|scroll|AnimationFrame|analytics|telemetry|sentry/i,
  /\.(?:s?css|svg|png|jpe?g|woff2?)\b|[{,](?:png|jpe?g)\b/,
  /(?:^|\.)_?[A-Z][A-Z\d]*_[A-Z\d_]+$|\.[A-Z]{4,}$/,
];

/** The clock, chance, the environment, logs, assets, made-up data and constants: pinning them down hides no integration. */
export const isIncidental = (name: string): boolean => INCIDENTAL.some((pattern) => pattern.test(name));
