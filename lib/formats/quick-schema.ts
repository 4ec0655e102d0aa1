import common from "@/schemas/common.schema.json";

type Check = (value: unknown) => boolean;

/** The keywords that the schemas of plans and events use. */
interface Schema {
  $ref?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  pattern?: string;
  minLength?: number;
  minItems?: number;
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: unknown;
}

const REMARKS = ["$schema", "$id", "title", "description", "type"];
const COMMON = new Map<string | undefined, Schema>(
  Object.entries(common.$defs).map(([name, schema]) => [`${common.$id}#/$defs/${name}`, schema]),
);
const unsure: Check = () => false;

function textCheck({ minLength = 0, pattern }: Schema): Check {
  const expression = pattern === undefined ? null : new RegExp(pattern, "u");
  return (value) => typeof value === "string" && value.length >= minLength && (expression?.test(value) ?? true);
}

function listCheck({ minItems = 0, items = {} }: Schema): Check {
  const isItem = quickCheckFor(items);
  return (value) => Array.isArray(value) && value.length >= minItems && value.every(isItem);
}

function objectCheck({ required = [], properties = {}, additionalProperties = true }: Schema): Check {
  const checks = new Map(Object.entries(properties).map(([key, schema]) => [key, quickCheckFor(schema)]));
  return (value) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
    const fields = value as Record<string, unknown>;
    for (const key in fields) if (!(checks.get(key)?.(fields[key]) ?? additionalProperties === true)) return false;
    return required.every((key) => fields[key] !== undefined);
  };
}

/** A small part of the cost of loading Ajv and compiling the schema. True means valid, and false only that Ajv must say. */
export function quickCheckFor(schema: Schema): Check {
  const { $ref, type } = schema;
  const keywords = Object.keys(schema).filter((keyword) => !REMARKS.includes(keyword));
  const usesOnly = (...known: string[]): boolean => keywords.every((keyword) => known.includes(keyword));

  if (Array.isArray(type)) {
    const checks = type.map((one) => quickCheckFor({ ...schema, type: one }));
    return (value) => checks.some((check) => check(value));
  }
  if (type === "string" && usesOnly("minLength", "pattern")) return textCheck(schema);
  if (type === "array" && usesOnly("minItems", "items")) return listCheck(schema);
  if (type === "object" && usesOnly("required", "properties", "additionalProperties")) return objectCheck(schema);
  if (type === "null" && usesOnly()) return (value) => value === null;
  if (type !== undefined || keywords.length !== 1) return unsure;
  if (usesOnly("const")) return (value) => value === schema.const;
  if (usesOnly("enum")) return (value) => schema.enum?.includes(value) === true;
  return quickCheckFor(COMMON.get($ref) ?? {});
}
