export const dispatchPath = (base: string, number: number): string => `${base}/proposals/${number}/dispatch`;
export const tracePath = (base: string, number: number): string => `${base}/proposals/${number}/trace`;
export const gotchasPath = (base: string): string => `${base}/proposals/gotchas`;
