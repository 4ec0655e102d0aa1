export const dispatchPath = (base: string, number: number): string => `${base}/proposals/${number}/dispatch`;
export const tracePath = (base: string, number: number): string => `${base}/proposals/${number}/trace`;
export const linePath = (base: string, number: number, id: number): string => `${tracePath(base, number)}?line=${id}`;
export const gotchasPath = (base: string): string => `${base}/proposals/gotchas`;
