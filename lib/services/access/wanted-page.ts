/** Next does not tell a layout which page is being asked for, so the server says it in this request header. */
export const WANTED_PAGE_HEADER = "x-winnow-page";

const HERE = "http://winnow.invalid";

/** Where to go after signing in. Anything but one of Winnow's own pages gives the home page. */
export function wantedPage(text: unknown): string {
  const url = typeof text === "string" ? URL.parse(text, HERE) : null;
  if (url?.origin !== HERE || !/^\/(?:w\/|account$|connect$)/.test(url.pathname)) return "/";
  // Next's router adds this to its own requests.
  if (url.searchParams.has("_rsc")) url.searchParams.delete("_rsc");
  return url.pathname + url.search;
}
