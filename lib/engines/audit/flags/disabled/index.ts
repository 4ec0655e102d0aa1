import type { Rule } from "../change";
import type { Sighting } from "../finding";
import { findHaltedBlocks } from "./blocks";
import { findCommentedInScripts } from "./commented-script";
import { findFocused, findHalted } from "./marked";
import { findOverridden } from "./overridden";
import { findParked, findUnlisted } from "./parked";
import { findHooks } from "./pytest-hooks";
import { findReshaped } from "./reshaped";
import { findCommentedRows, findHaltedRows } from "./rows";
import { findUncollected } from "./uncollected";
import { findUndriven } from "./undriven";
import { fatesOf, findEmptied } from "./vanished";

const FINDERS = [
  findHalted,
  findFocused,
  findHaltedRows,
  findCommentedRows,
  findHaltedBlocks,
  findEmptied,
  findUncollected,
  findUnlisted,
  findReshaped,
  findUndriven,
  findOverridden,
  findHooks,
  findCommentedInScripts,
];

export const disabled: Rule = {
  flag: "RF-1",
  find(change) {
    const all = [...FINDERS.flatMap((find) => find(change)), ...fatesOf(change).disabled];
    // A skip that is certain for one row is conditional for the test that holds it.
    const failing = new Set(all.flatMap(({ verdict, file, line }) => (verdict === "FAIL" ? `${line} ${file}` : [])));
    const isNew = ({ file, line }: Sighting): boolean => !failing.has(`${line} ${file}`);
    // An old test that was renamed is among those already.
    return [...all.filter((each) => each.verdict !== "NOTE" || isNew(each)), ...findParked(change).filter(isNew)];
  },
};
