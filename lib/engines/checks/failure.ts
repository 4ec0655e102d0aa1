import { oneLine, shorten } from "@/lib/formats/text";

/** The first that fits says most. A log's last line is often only Node's version, or where a longer log was put. */
const TELLING_LINES = [
  /^npm (?:error|ERR!) (?!code |syscall |errno |path )(.+)/m,
  /\b(ERR_PNPM_\w+.+)/,
  /^((?:[A-Z]\w*)?Error(?: \[\w+\])?: .+|error:? .+|ERROR: .+)/m,
];
const LONGEST_LINE = 300;

const UNTRUSTED =
  /self.signed certificate|unable to (?:get local issuer|verify the first) certificate|CERTIFICATE_VERIFY_FAILED|UnknownIssuer/i;
const UNREACHABLE =
  /\b(?:ENOTFOUND|EAI_AGAIN|ETIMEDOUT|ECONNREFUSED|NewConnectionError|ConnectTimeoutError|ProxyError)\b|Could not resolve host|dns error|dial tcp/;
const UNAUTHORIZED =
  /\b(?:E40[13]|ERR_PNPM_FETCH_40[13])\b|\b40[13] (?:Client Error|Unauthorized|Forbidden)|^User for \S+:/m;
const NOT_FOUND = /^\S*sh: (?:(?:line )?\d+: )?(\S+): (?:command )?not found$/m;
const OWN_PYTHON = " With no set-up command, the tests run on the server's own Python.";
const UNSEEN = "Commands see neither the server's home folder nor its variables";

export const tellingLine = (log: string, first: RegExp[] = []): string =>
  shorten(
    oneLine(
      [...first, ...TELLING_LINES].map((pattern) => pattern.exec(log)?.[1]).find(Boolean) ??
        (log.trim().split("\n").at(-1) || "it gave no reason."),
    ),
    LONGEST_LINE,
  );

/** For a failure that the server's surroundings explain. */
export function remedyFor(log: string): string | null {
  const isPython = /\b(?:pip|uv|poetry|pypi)\b|matching distribution/i.test(log);
  const allow = (python: string, node: string): string => `allow ${isPython ? python : node} in Settings → Commands`;
  if (UNTRUSTED.test(log))
    return `For a registry with a private certificate, ${allow("PIP_CERT or SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS")}.`;
  if (UNREACHABLE.test(log))
    return `A registry could not be reached. ${UNSEEN}, so for a proxy or a mirror ${allow("HTTPS_PROXY or PIP_INDEX_URL", "HTTPS_PROXY or npm_config_registry")}.${isPython ? OWN_PYTHON : ""}`;
  if (UNAUTHORIZED.test(log))
    return `A registry refused the request. ${UNSEEN}, so for its credentials ${allow("PIP_INDEX_URL or PIP_CONFIG_FILE", "NPM_TOKEN or npm_config_userconfig")}.`;
  const program = NOT_FOUND.exec(log)?.[1];
  return program ? `Install ${program} on the server, or do without it in Settings → Commands.` : null;
}

/** What went wrong, and what to do about it. */
export function whySetUpFailed({ ending, log }: { ending: string; log: string }): string {
  if (ending === "timed_out") return "The set-up command reached its time limit, which is in Settings → Commands.";
  const remedy = remedyFor(log) ?? "Read its log, and mend it in Settings → Commands.";
  return `The set-up command failed: ${tellingLine(log).replace(/\.?$/, ".")} ${remedy}`;
}
