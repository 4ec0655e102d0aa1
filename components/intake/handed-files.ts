import { useEffect, useEffectEvent } from "react";

export interface HandedFiles {
  files: File[];
  fields: Record<string, string>;
}

let handed: HandedFiles | null = null;

/** Keeps files for the next page, since no address can hold them. */
export function handOver(next: HandedFiles): void {
  handed = next;
}

/** Takes what the page before has handed over, if anything. */
export function useHandedFiles(take: (handed: HandedFiles) => void): void {
  const onHanded = useEffectEvent(take);
  useEffect(() => {
    if (handed) onHanded(handed);
    handed = null;
  }, []);
}
