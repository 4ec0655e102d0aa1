import { oneLine, shorten } from "@/lib/formats/text";
import { withMarker } from "../marker";

/** In characters. They are GitHub's, or Gitea's where that is lower, so that a text is the same on both. */
export const BODY_LIMIT = 65_536;
const TITLE_LIMIT = 255;
const STATUS_LIMIT = 140;

export const fitTitle = (title: string): string => shorten(oneLine(title), TITLE_LIMIT);

export const fitBody = (marker: string, body: string): string => shorten(withMarker(marker, body), BODY_LIMIT);

/** GitHub refuses a status that has a character of four bytes, such as an emoji. */
export const fitStatus = (description: string): string =>
  shorten(oneLine(description.replace(/[\u{10000}-\u{10ffff}]/gu, "\uFFFD")), STATUS_LIMIT);
