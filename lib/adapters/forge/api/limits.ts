import { oneLine, shorten } from "@/lib/formats/text";
import { withMarker } from "../marker";

/** In characters. Gitea is held to GitHub's too, so that a text is the same on both. */
export const BODY_LIMIT = 65_536;
/** A little under GitHub's 256, since Gitea cuts a title sooner. */
const TITLE_LIMIT = 250;
const STATUS_LIMIT = 140;

export const fitTitle = (title: string): string => shorten(oneLine(title), TITLE_LIMIT);

export const fitBody = (marker: string, body: string): string => shorten(withMarker(marker, body), BODY_LIMIT);

/** GitHub refuses a status that has a character of four bytes, such as an emoji. */
export const fitStatus = (description: string): string =>
  shorten(oneLine(description.replace(/[\u{10000}-\u{10ffff}]/gu, "\uFFFD")), STATUS_LIMIT);
