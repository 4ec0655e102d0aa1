import { Ajv } from "ajv";
import addFormats from "ajv-formats";
import { loadDescription } from "./description";
import type { Reply, Request } from "./exchange";

/** Any operation can answer these, and the description lists them for only some. */
const GENERAL_FAILURES = [401, 403, 404, 429, 500, 502, 503, 504];
const JSON_TYPE = "application/json";

/** OpenAPI 3.0 has `nullable` where JSON Schema has none, and Ajv takes it only beside a `type`. */
function toJsonSchema(node) {
  if (Array.isArray(node)) return node.map(toJsonSchema);
  if (typeof node !== "object" || node === null) return node;
  const { nullable, example: _example, examples: _examples, ...rest } = node;
  const schema = Object.fromEntries(
    Object.entries(rest).map(([key, value]) => [
      key,
      key === "$ref" && typeof value === "string" ? `github${value}` : toJsonSchema(value),
    ]),
  );
  return nullable === true ? { anyOf: [{ type: "null" }, schema] } : schema;
}

/** Returns a function that lists how an exchange departs from GitHub's published description. */
export async function openApiInspector(): Promise<(request: Request, reply: Reply) => string[]> {
  const { paths, components } = await loadDescription();
  const ajv = addFormats(
    new Ajv({ strict: false, allErrors: true, validateSchema: false, inlineRefs: false, logger: false }),
  );
  ajv.addSchema({ components: { schemas: toJsonSchema(components.schemas) } }, "github");
  const validators = new Map();
  const resolve = (node) =>
    node?.$ref
      ? node.$ref
          .split("/")
          .slice(2)
          .reduce((parent, key) => parent[key], components)
      : node;
  const templates = Object.keys(paths)
    .map((template) => ({
      template,
      pattern: new RegExp(
        `^${template.replace(/\{([^}]+)\}/g, (_, name) => `(?<${name.replace(/\W/g, "_")}>[^/]+)`)}$`,
      ),
    }))
    .sort((a, b) => a.template.split("{").length - b.template.split("{").length);

  function check(what: string, schema: object, value: unknown): string[] {
    if (!validators.has(schema)) validators.set(schema, ajv.compile(toJsonSchema(schema)));
    const validate = validators.get(schema);
    return validate(value) ? [] : [ajv.errorsText(validate.errors, { dataVar: what })];
  }

  function checkParameters(operation, given: Record<string, Record<string, string>>): string[] {
    const known = (operation.parameters ?? []).map(resolve);
    const unknown = Object.keys(given.query).filter(
      (name) => !known.some((each) => each.in === "query" && each.name === name),
    );
    return [
      ...unknown.map((name) => `there is no parameter ${name}`),
      ...known.flatMap(({ name, in: place, required, schema }) => {
        const text = given[place]?.[name];
        if (text === undefined) return required ? [`the parameter ${name} is missing`] : [];
        return check(name, schema, resolve(schema).type === "integer" ? Number(text) : text);
      }),
    ];
  }

  function checkBody({ requestBody }, body: Buffer): string[] {
    if (body.length === 0) return requestBody?.required ? ["the request has no body"] : [];
    if (!requestBody) return ["the request should have no body"];
    const { schema } = requestBody.content[JSON_TYPE];
    const value = JSON.parse(body.toString());
    // The description allows any other field, but GitHub would pass over it.
    const unknown = Object.keys(value).filter((name) => schema.properties && !(name in schema.properties));
    return [...unknown.map((name) => `there is no field ${name}`), ...check("request", schema, value)];
  }

  function checkReply({ responses }, { status, body }: Reply): string[] {
    const sent = body === undefined ? undefined : JSON.parse(JSON.stringify(body));
    const schema = resolve(responses[status])?.content?.[JSON_TYPE]?.schema;
    if (schema) return check("reply", schema, sent);
    if (GENERAL_FAILURES.includes(status)) return check("reply", components.schemas["basic-error"], sent);
    // Any read can be made conditional, which the description lists for only some.
    if (!responses[status] && status !== 304) return [`it never answers ${status}`];
    return sent === undefined ? [] : ["the reply should have no body"];
  }

  return (request, reply) => {
    const method = request.method.toLowerCase();
    const found = templates.find(({ template, pattern }) => paths[template][method] && pattern.test(request.path));
    if (!found) return [`${request.line}: GitHub has no such operation`];
    const operation = paths[found.template][method];
    const parts = Object.entries(found.pattern.exec(request.path)?.groups ?? {});
    const given = {
      path: Object.fromEntries(parts.map(([name, text]) => [name, decodeURIComponent(text)])),
      query: Object.fromEntries(request.url.searchParams),
    };
    const faults = [
      ...checkParameters(operation, given),
      ...checkBody(operation, request.body),
      ...checkReply(operation, reply),
    ];
    return faults.map((fault) => `${request.method} ${found.template}: ${fault}`);
  };
}
