/** Splits names as well as sentences, so that one list of words serves `rejectsBadToken` and "rejects a bad token". */
export const inWords = (text: string): string =>
  text
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, "$1$3 $2$4")
    .replace(/['’]/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();

/** Matches any of the patterns as whole words, in text from `inWords`. */
export const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join("|")})\\b`);

/** Who may or may not do a thing. */
const ROLE =
  "(?:an? |the )?(?:guests?|anonymous (?:users?|visitors?|requests?)|viewers?|strangers?|outsiders?|admin(?:istrator)?s?|moderators?|(?:non )?owners?|non members?)";

/** What calls for the API and security review. Words with an everyday meaning in code, such as "token", need company. */
export const TOPICS = {
  authentication: anyOf(
    "(?:un|o)?auth(?:n|enticat\\w+)?|log ?ins?|sign ?in|log ?out|jwts?|bearer|csrf|xsrf|saml|mfa|t?otp|hmac",
    "(?:access|refresh|session|reset|api|expired|forged|revoked) tokens?|(?:verify|issue|revoke|sign) token",
    "signed cookies?|(?:verif\\w+|webhook) signatures?|tamper\\w*|forged",
  ),
  permissions: anyOf(
    "(?:un)?authori[sz]\\w+|authz|permissions?|forbidden|privileg\\w+|rbac|acls?|access (?:control|denied)",
    `${ROLE} (?:can ?not|cant|(?:may|must|should) not|(?:is|are) (?:not allowed|denied|refused|blocked))`,
    `(?:den(?:y|ies)|blocks?|refuses?|forbids?|prevents?|(?:not|doesnt) (?:allow|let)) ${ROLE}|only ${ROLE} (?:can|may)`,
    "den(?:y|ies|ied)(?: \\w+){0,4} access|(?:non|only|is|requires?) admins?|admins? (?:only|can|may)",
  ),
  "unsafe input": anyOf(
    "xss|(?:sql|html|script|shell|command|header|crlf|code|template) injection|(?:un)?saniti[sz]\\w+|malicious",
    "(?:proto(?:type)?) pollut\\w+|(?:path|directory) traversal|dot dot|ssrf|re ?dos|open redirects?|zip slip",
    "escap\\w+ (?:the )?(?:html|xml|sql|markup|shell)|(?:html|sql|shell) escap\\w+|security|insecure|vulnerab\\w+|cve",
  ),
  secrets: anyOf("secrets?|passwords?|credentials?|api keys?|private keys?|redact\\w*"),
  encryption: anyOf("(?:en|de)crypt\\w*|m?tls|ssl|ciphers?"),
  tenants: anyOf("(?:multi)?tenan(?:ts?|cy)|(?:another|other) (?:users?|accounts?|customers?|organi[sz]ations?)"),
  origins: anyOf("cors|(?:same|cross) origin"),
  schemas: anyOf("schemas?|validat(?:es?|ion|ors?|ing)|malformed"),
  contracts: anyOf("contracts?|api|endpoints?|open ?api|graphql|grpc|protobuf|protocols?|rfc ?\\d*|webhooks?"),
  paths: anyOf("(?:file|absolute|relative|root) paths?|file ?names?|symlinks?|uploads?|(?:send|serve|static) files?"),
  "the network": anyOf("https?\\d?|(?:web ?)?sockets?|redirects?|dns|tcp|network|http prox(?:y|ies)"),
};
export type Topic = keyof typeof TOPICS;

export const SECURITY_TOPICS: Topic[] = [
  "authentication",
  "permissions",
  "unsafe input",
  "secrets",
  "encryption",
  "tenants",
  "origins",
];

export function topicsIn(text: string): Topic[] {
  const words = inWords(text);
  return (Object.keys(TOPICS) as Topic[]).filter((topic) => TOPICS[topic].test(words));
}

export const PROMISES = anyOf(
  "contracts?|public (?:api|interface|methods?)|exported|exposes?|(?:backwards? )?compat\\w*|deprecated|open ?api|rfc ?\\d*|wire format",
  "(?:de)?seriali[sz]\\w+|(?:un)?marshal\\w*|round ?trips?|status code|exit code|content type|response (?:shape|body)",
);
export const BAD_INPUT = anyOf(
  "invalid|malformed|illegal|validat(?:es?|ion|ors?|ing)|schemas?|(?:is|not) valid|ill formed|unsupported|unrecogni[sz]ed",
  "(?:bad|wrong|unknown|missing) (?:input|types?|formats?|values?|arg\\w*|fields?|options?|flags?|param\\w*)",
);
/** These speak of bad input only in a test that expects a refusal. */
export const REFUSED_INPUT = anyOf(
  "requir\\w+|missing|must|negative|empty|blank|null|nil|none|too \\w+|non \\w+|not an?|out of range|without|unknown",
  "type error|value error|range error|syntax error|argument exception|bad|wrong|conflict\\w*",
);
export const FAILURES = anyOf(
  "errors?|err|fail(?:s|ed|ing|ures?)?|throws?|raises?|rejects?|exceptions?|panics?|crash\\w*|times? ?out|timed out",
  "retr(?:y|ies)|falls? ?back|rolls? ?back|recover\\w*|abort\\w*|unavailable|not found|corrupt\\w*|graceful\\w*",
);
export const EDGES = anyOf(
  "empty|blank|null|nil|none|undefined|nan|zero|negative|infinit\\w+|boundar\\w+|edge|corner|overflow\\w*|limits?",
  "max(?:imum)?|min(?:imum)?|huge|very (?:long|large)|unicode|utf ?\\d+|emoji|non ascii|special char\\w*|white ?space",
  "leap|dst|time ?zones?|concurren\\w+|race|circular|cyclic|duplicates?|trailing|leading|exactly|missing",
  "regression|(?:issue|bug|gh) ?\\d+",
);
export const BUSINESS = anyOf(
  "pric(?:e|es|ing)|discounts?|tax(?:es)?|vat|invoices?|refunds?|payments?|charges?|billing|fees?|totals?|balances?",
  "interest|carts?|checkout|shipping|stock|inventory|coupons?|subscriptions?|quotas?|eligib\\w+|payroll|currenc\\w+",
);

export const HOSTILE_VALUE =
  /^\s*<script>|<script[^>]*>\s*(?:alert|document\.)|\bon(?:error|load)\s*=|^\s*javascript:|\.\.[/\\]\.\.[/\\](?:etc|windows)|%2e%2e|\.\.%2f|\/etc\/passwd|__proto__|'\s*or\s+'?1'?\s*=|;\s*drop table/i;
