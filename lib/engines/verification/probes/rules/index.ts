import { abandonedRead } from "./abandoned-read";
import { droppedUpload } from "./dropped-upload";
import { emptyInput } from "./empty-input";
import { errorInSuccess } from "./error-inside";
import { hugeInput } from "./huge-input";
import { killedMidway } from "./killed-midway";
import { malformed } from "./malformed";
import { markup } from "./markup";
import { missingCredential } from "./missing-credential";
import { noEffect } from "./no-effect";
import { outOfRange } from "./out-of-range";
import { pathSegments } from "./path-segments";
import { quotes } from "./quotes";
import type { Rule } from "./rule";
import { sentTwice } from "./sent-twice";
import { unknownId } from "./unknown-id";
import { unknownOption } from "./unknown-option";
import { wrongMethod } from "./wrong-method";
import { wrongType } from "./wrong-type";

/** Within a category, the likeliest to find something comes first. */
export const RULES: Rule[] = [
  unknownId,
  missingCredential,
  wrongMethod,
  unknownOption,
  malformed,
  emptyInput,
  wrongType,
  outOfRange,
  hugeInput,
  markup,
  quotes,
  pathSegments,
  droppedUpload,
  killedMidway,
  abandonedRead,
  noEffect,
  errorInSuccess,
  sentTwice,
];
