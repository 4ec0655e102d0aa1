import { type QuickYaml, readQuickYaml } from ".";
import type { Builder } from "./builder";
import { giveUp } from "./lines";

const WORDS = new Map<string, boolean | null>(Object.entries({ true: true, false: false, null: null, "~": null }));
const MAY_NOT_BE_TEXT = /^(?:true|false|null|~|[-+]?\.(?:inf|nan)|[-+.\d][-+.\da-fxo]*)$/i;
const DECIMAL = /^(?:0|[1-9]\d{0,8})(?:\.\d{1,6})?$/;
const DATE_OR_VERSION = /^\d+(?:[-.]\d+){2,}$/;
const UNUSUAL_KEY = /^(?:true|false|null|__proto__)$/i;

const VALUES: Builder<unknown, unknown[], Record<string, unknown>> = {
  deepest: 20,
  plain(text) {
    if (!MAY_NOT_BE_TEXT.test(text)) return text;
    if (DECIMAL.test(text)) return Number(text);
    if (WORDS.has(text)) return WORDS.get(text);
    return DATE_OR_VERSION.test(text) ? text : giveUp();
  },
  list: () => [],
  add: (list, item) => list.push(item),
  map: () => ({}),
  set(map, key, value) {
    map[key] = Object.hasOwn(map, key) || UNUSUAL_KEY.test(key) ? giveUp() : value;
  },
};

/** As plain objects, arrays and scalars. */
export const quickYamlValues = (text: string): QuickYaml<unknown> | null => readQuickYaml(text, VALUES);
