/** `query` keeps the scope, and starts with `?`. */
export const clusterPath = (base: string, member: number, query: string): string =>
  `${base}/co-failures/clusters/${member}${query}`;
