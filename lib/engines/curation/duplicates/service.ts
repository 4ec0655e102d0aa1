import { parseShell, type SimpleCommand } from "@/lib/formats/shell";

const PREFIX = /^(?:sudo|env|exec|\w+=.*)$/;
const SHELLS = new Set(["sh", "bash", "zsh"]);
const CONTAINER_TOOLS = new Set(["docker", "podman", "docker-compose", "podman-compose"]);
const SUPERVISORS = new Set(["pm2", "forever", "systemctl", "service", "pg_ctl", "brew", "supervisorctl"]);
/** In the background these are concurrency, not a service. */
const SHORT_LIVED = new Set(["curl", "wget", "http", "sleep"]);

export function startsService({ words, followedBy }: SimpleCommand): boolean {
  const start = words.findIndex((word) => !PREFIX.test(word));
  const [program = "", ...rest] = start === -1 ? [] : words.slice(start);
  if (SHORT_LIVED.has(program) || (start === -1 && words.length > 0)) return false;
  if (followedBy === "&" || program === "setsid") return true;
  if (SHELLS.has(program) && /^-\w*c$/.test(rest[0] ?? "")) return parseShell(rest[1] ?? "").some(startsService);
  const has = (pattern: RegExp): boolean => rest.some((word) => pattern.test(word));
  if (CONTAINER_TOOLS.has(program)) {
    return has(/^start$/) || (has(/^(?:up|run)$/) && has(/^(?:-[it]{0,2}d[it]{0,2}|--detach|--wait)$/));
  }
  return (SUPERVISORS.has(program) && has(/^(?:re)?start$/)) || has(/^--daemon(?:ize)?\b/);
}
