import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

const { encodeReply } = createRequire(import.meta.url)("next/dist/compiled/react-server-dom-turbopack/client.node");

const filesNamed = (name) =>
  readdirSync("app", { recursive: true })
    .map((path) => `/${path}`)
    .filter((path) => path.endsWith(`/${name}`));
const patternOf = (file) => file.replace(/\/[^/]+$/, "") || "/";

export const listPages = () => filesNamed("page.tsx").map(patternOf);

export const listRoutes = () =>
  filesNamed("route.ts").flatMap((file) => {
    const methods = readFileSync(`app${file}`, "utf8").match(/(?<!")\b(?:GET|POST|PUT|PATCH|DELETE)\b/g);
    return methods.map((method) => ({ method, pattern: patternOf(file) }));
  });

/** From the build, so that it has whatever Next exposes, whether or not a page uses it. */
export function listActions() {
  const { node } = JSON.parse(readFileSync(".next/server/server-reference-manifest.json", "utf8"));
  return Object.entries(node).map(([id, { exportedName, workers }]) => ({
    id,
    name: exportedName,
    pattern: patternOf(Object.keys(workers)[0].replace(/^app/, "")),
  }));
}

/** A field with several values is given as a list. */
export function formOf(fields) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) for (const value of [values].flat()) form.append(name, value);
  return form;
}

/** Calls a server action as a browser would, and returns the reply's text. */
export async function callAction(request, path, id, args) {
  const body = await encodeReply(args);
  const payload = typeof body === "string" ? { data: body } : { multipart: body };
  return (await request.post(path, { headers: { "next-action": id }, ...payload })).text();
}
