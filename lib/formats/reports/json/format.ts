import type { Report } from "../report";
import type { Fields, Members } from "../syntax/shape";

/** A format's members of the root object. All formats listen at once, since keys may come in any order. */
export interface JsonFormat<M extends Members = Members> {
  members: M;
  /** Nothing if the document is not in this format. */
  report(root: Fields<M>): Report | undefined;
}

export const jsonFormat = <M extends Members>(members: M, report: JsonFormat<M>["report"]): JsonFormat => ({
  members,
  report,
});
