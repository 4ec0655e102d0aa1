import { resolve } from "node:path";
import type { SignInProvider } from "@/lib/services/access/providers";
import type { RuntimeOptions } from "@/lib/services/runtime";

/** Secrets come only from the environment, since flags show in the process list. */
export function storeOf(dataDir: string): Omit<RuntimeOptions, "publicUrl"> {
  return {
    dataDir: resolve(dataDir),
    databaseUrl: process.env.DATABASE_URL || undefined,
    secret: process.env.WINNOW_SECRET || undefined,
    logLevel: process.env.WINNOW_LOG_LEVEL || undefined,
  };
}

type Variables = Record<string, string | undefined>;

/** Null when none of the group is set. */
function readGroup<Needed extends string>(
  env: Variables,
  prefix: string,
  needed: Needed[],
  optional: string[],
): (Record<Needed, string> & Variables) | null {
  const given = [...needed, ...optional].filter((name) => env[prefix + name]?.trim());
  if (given.length === 0) return null;
  const missing = needed.filter((name) => !given.includes(name)).map((name) => prefix + name);
  if (missing.length > 0)
    throw new Error(`${prefix}${given[0]} is set, so signing in also needs ${missing.join(" and ")}.`);
  return Object.fromEntries(given.map((name) => [name, env[prefix + name]?.trim()])) as Record<Needed, string>;
}

/** Only TLS shows that an answer comes from the provider. */
function providerUrl(name: string, text: string): string {
  const url = URL.parse(text);
  const isLocal = url?.protocol === "http:" && ["127.0.0.1", "[::1]", "localhost"].includes(url.hostname);
  if (!url || (url.protocol !== "https:" && !isLocal) || url.username || url.password || url.search || url.hash)
    throw new Error(`${name} must be an https:// address, with no user name or query.`);
  if (url.pathname.includes("/.well-known/")) throw new Error(`${name} must end before /.well-known.`);
  return text;
}

export function signInProvidersOf(env: Variables): SignInProvider[] {
  const github = readGroup(env, "WINNOW_GITHUB_", ["CLIENT_ID", "CLIENT_SECRET"], ["URL"]);
  const oidc = readGroup(env, "WINNOW_OIDC_", ["ISSUER", "CLIENT_ID", "CLIENT_SECRET"], ["NAME"]);
  const providers: (SignInProvider | null)[] = [
    github && {
      id: "github",
      name: "GitHub",
      issuer: new URL(providerUrl("WINNOW_GITHUB_URL", github.URL ?? "https://github.com")).origin,
      clientId: github.CLIENT_ID,
      clientSecret: github.CLIENT_SECRET,
    },
    oidc && {
      id: "oidc",
      name: oidc.NAME ?? "single sign-on",
      issuer: providerUrl("WINNOW_OIDC_ISSUER", oidc.ISSUER),
      clientId: oidc.CLIENT_ID,
      clientSecret: oidc.CLIENT_SECRET,
    },
  ];
  return providers.filter((provider) => provider !== null);
}

/** A repeated signal is absorbed: a terminal's Ctrl-C arrives once directly and once more through npm. */
export function stopSignal(): Promise<unknown> {
  return new Promise((resolveStop) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, resolveStop);
  });
}
