/** Makes a document's values, other than quoted and block text, which are strings. It may give up on any of them. */
export interface Builder<Value, List extends Value, Dictionary extends Value> {
  /** How many maps and lists a value may be inside. */
  deepest: number;
  /** Text without quotes, which may stand for a number or for nothing. */
  plain(text: string): Value;
  list(): List;
  add(list: List, item: Value | string, line: number): void;
  map(): Dictionary;
  set(map: Dictionary, key: string, value: Value | string, line: number): void;
}
