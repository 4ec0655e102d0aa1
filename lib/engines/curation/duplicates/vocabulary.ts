// The words that play a part in an `expected` text, by that part.

const wordSet = (words: string): Set<string> => new Set(words.split(" "));

export const FILLER = wordSet(
  "a an the of to in on at for from by as it its this that these those which whose where there their also both " +
    "be been being has have had having do does should must will shall http https status code response responds respond " +
    "request call endpoint server api service return returns returned returning get gets give gives yield yields receive " +
    "receives body payload json parse parses parsed contain contains containing include includes including hold holds " +
    "holding carry carries show shows field fields key keys property properties value values literal string exactly " +
    "object objects item items entry entries element elements record records valid command print prints printed " +
    "output outputs stdout confirming indicating expect expects expected present set successfully back comes come answers " +
    "answer replies reply got result results reports still now correctly",
);
export const LINKS = wordSet("is are was were equal equals remains stays = == :");
export const CLAUSE_BREAKS = wordSet(", ; . ( ) and but with while then plus");
export const NEGATIONS = wordSet(
  "no not never without none nor neither absent missing omitted omits lacks excludes !=",
);
/** A thing that "is" one of these is denied too, but each in its own way. */
export const REMOVALS = wordSet("removed excluded stripped dropped hidden redacted masked filtered");
export const HEDGES = wordSet(
  "or unless may might if either optionally optional except otherwise approximately roughly " +
    "times minus offset-by multiplied divided",
);
/** Beside a status, these only say again what kind of status it is. */
export const VERDICTS = wordSet("ok success successful succeeds rejected rejects refused fails accepted");
export const ORDERING =
  /^(?:before|after|then|first|second|last|than|followed|precedes|follows|order|ordered|sorted|from|\[|file_\d+)$/;
export const ANY_OBJECT = "json-object";
export const COMMON_FIELDS = wordSet(
  "status code value key items records entries elements result results valid service server api",
);
export const SAYS_ONLY_THAT_IT_EXISTS = wordSet("present set returned expected");
export const CONTAINS = wordSet("contain contains containing include includes including has have");
export const FIELD_NOUNS = wordSet("field key property attribute header");
export const COUNTED = wordSet(
  "items entries elements records rows results objects bytes characters ms milliseconds seconds",
);
/** Before a field or a value, these say more about it without making it another one. */
export const DESCRIPTIONS = wordSet(
  "non-empty non-null non-blank non-negative positive numeric integer boolean unique new correct top-level same",
);
export const EXPLAINS = wordSet("confirming indicating proving showing demonstrating meaning because since");
export const BEFORE_STATUS = wordSet(
  "http status code return returns responds respond gets or then exit exits rejected rejects fails succeeds",
);

export const isDescription = (word: string): boolean => DESCRIPTIONS.has(word);

/** Whether a word is left out of the checks, or is satisfied without being repeated. */
export const isVague = (word: string): boolean => FILLER.has(word) || word === ANY_OBJECT;
