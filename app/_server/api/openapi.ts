import { z } from "zod";
import manifest from "@/package.json";
import { STATUSES } from "../replies";
import type { Operation } from "./operation";

type Code = keyof typeof STATUSES;

const MEANINGS: Record<Code, string> = {
  invalid: "A parameter or the body is wrong.",
  unauthenticated: "The token is missing, wrong or revoked.",
  forbidden: "The token lacks the scope.",
  not_found: "The workspace has no such thing.",
  conflict: "It clashes with something that exists.",
  blocked: "A check failed.",
  rate_limited: "The token has made too many requests this minute. Retry-After says how long to wait.",
  internal: "Winnow hit an error. Its log has the cause.",
};

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, {
    io,
    override: ({ jsonSchema }) => {
      // Replies may gain fields, which must not break a client that checks them.
      if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.format) delete jsonSchema.pattern;
    },
  });
  return described;
}

const asJson = (schema: z.ZodType, io: "input" | "output"): object => ({
  "application/json": { schema: jsonSchema(schema, io) },
});

function parametersOf(fields: z.ZodObject | undefined, place: "path" | "query"): object[] {
  const { properties = {}, required = [] } = fields ? jsonSchema(fields, "input") : {};
  return Object.entries(properties).map(([name, property]) => {
    const { description, ...schema } = property as z.core.JSONSchema.BaseSchema;
    return { name, in: place, description, required: required.includes(name), schema };
  });
}

const FILE_CONTENT = {
  "application/octet-stream": {},
  "multipart/form-data": { schema: jsonSchema(z.object({ file: z.array(z.file()) }), "input") },
};

function requestBodyOf({ body, file }: Operation): object | undefined {
  if (file) return { description: file, required: true, content: FILE_CONTENT };
  return body && { required: !body.safeParse({}).success, content: asJson(body, "input") };
}

function describe(operation: Operation): object {
  const { id, summary, scopes, params, query, body, file, status = 200, reply, refusals = [] } = operation;
  const codes: Code[] = ["unauthenticated", "forbidden", "rate_limited", "internal", ...refusals];
  if (query || body || file) codes.push("invalid");
  return {
    operationId: id,
    summary,
    security: scopes.map((scope) => ({ token: [scope] })),
    parameters: [...parametersOf(params, "path"), ...parametersOf(query, "query")],
    requestBody: requestBodyOf(operation),
    responses: {
      [status]: { description: reply.description ?? summary, content: asJson(reply, "output") },
      ...Object.fromEntries(codes.map((code) => [STATUSES[code], { $ref: `#/components/responses/${code}` }])),
    },
  };
}

function refusalOf(code: string, description: string): object {
  const schema = z.object({ error: z.object({ code: z.literal(code), message: z.string() }) });
  return { description, content: asJson(schema, "output") };
}

export function openApiDocument(operations: Operation[], publicUrl: string): object {
  const paths: Record<string, object> = {};
  for (const operation of operations) {
    paths[operation.path] = { ...paths[operation.path], [operation.method.toLowerCase()]: describe(operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Winnow", version: manifest.version, description: manifest.description },
    servers: [{ url: `${publicUrl}/api/v1` }],
    paths,
    components: {
      securitySchemes: {
        token: { type: "http", scheme: "bearer", description: "From a workspace's Settings, Tokens." },
      },
      responses: Object.fromEntries(Object.entries(MEANINGS).map(([code, text]) => [code, refusalOf(code, text)])),
    },
  };
}
