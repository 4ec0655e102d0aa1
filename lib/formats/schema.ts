import { Ajv2020, type ErrorObject, type SchemaObject, type ValidateFunction } from "ajv/dist/2020.js";
import { closest } from "fastest-levenshtein";
import common from "@/schemas/common.schema.json";
import { quickCheckFor } from "./quick-schema";
import { shorten } from "./text";

export interface Violation {
  path: (string | number)[];
  message: string;
}

/** Explaining one quotes the value that holds it, which may be the whole file. */
const MOST_VIOLATIONS = 10;

let ajv: Ajv2020 | undefined;

/** Compiles only once the quick check is unsure of a value, which in most scans is never. */
export function validatorFor(schema: SchemaObject): (value: unknown) => Violation[] {
  let validate: ValidateFunction | undefined;
  let passesQuickly: ((value: unknown) => boolean) | undefined;
  return (value) => {
    passesQuickly ??= quickCheckFor(schema as object);
    if (passesQuickly(value)) return [];
    ajv ??= new Ajv2020({
      allErrors: true,
      verbose: true,
      validateSchema: false,
      strict: false,
      meta: false,
      unicode: false,
      logger: false,
      code: { optimize: false },
      schemas: [common],
    });
    validate ??= ajv.compile(schema);
    return validate(value) ? [] : (validate.errors ?? []).slice(0, MOST_VIOLATIONS).map(explain);
  };
}

function explain(error: ErrorObject): Violation {
  const path = error.instancePath
    .split("/")
    .slice(1)
    .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  const place = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  const subject = place.replace(/^\./, "") || "the top level";
  const found = shorten(JSON.stringify(error.data) ?? "nothing", 60);
  switch (error.keyword) {
    case "required":
      return { path, message: `${subject} lacks "${error.params.missingProperty}"` };
    case "additionalProperties": {
      const key = String(error.params.additionalProperty);
      const nearest = closest(key, Object.keys(error.parentSchema?.properties ?? {}));
      return { path: [...path, key], message: `${subject} has the unknown key "${key}" (the nearest is "${nearest}")` };
    }
    case "pattern":
      return { path, message: `${subject} must be ${error.parentSchema?.description}, not ${found}` };
    case "enum":
      return { path, message: `${subject} must be one of ${error.params.allowedValues.join(", ")}, not ${found}` };
    case "const":
      return { path, message: `${subject} must be ${error.params.allowedValue}, not ${found}` };
    case "minItems":
    case "minLength":
      return { path, message: `${subject} must not be empty` };
    default:
      return { path, message: `${subject} ${error.message}, not ${found}` };
  }
}
