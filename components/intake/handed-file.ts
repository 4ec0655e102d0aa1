let handed: File | null = null;

/** Keeps a file for the next page, since no address can hold one. */
export function handOver(file: File): void {
  handed = file;
}

export function takeHanded(): File | null {
  const file = handed;
  handed = null;
  return file;
}
