const queryOf = (view: Record<string, string>): string =>
  Object.keys(view).length > 0 ? `?${new URLSearchParams(view)}` : "";

/** Of the form, with what is to be verified filled in. */
export const verifyPath = (base: string, subject: Record<string, string> = {}): string =>
  `${base}/verifications/new${queryOf(subject)}`;

export const cyclePath = (base: string, number: number, view: Record<string, string> = {}): string =>
  `${base}/verifications/${number}${queryOf(view)}`;

export const evidencePath = (base: string, number: number, path: string): string =>
  `${cyclePath(base, number)}/evidence${queryOf({ path })}`;
