import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useOptimistic, useTransition } from "react";

export interface UrlState {
  query: string;
  get(name: string): string;
  /** An empty value removes its parameter. */
  set(changes: Record<string, string>): void;
  isLoading: boolean;
}

export function useUrlState(): UrlState {
  const [router, pathname] = [useRouter(), usePathname()];
  // Controls show their new value at once, and a second change builds on the first.
  const [query, setQuery] = useOptimistic(useSearchParams().toString());
  const [isLoading, startTransition] = useTransition();
  return {
    query,
    isLoading,
    get: (name) => new URLSearchParams(query).get(name) ?? "",
    set(changes) {
      const params = new URLSearchParams(query);
      for (const [name, value] of Object.entries(changes)) {
        if (value === "") params.delete(name);
        else params.set(name, value);
      }
      startTransition(() => {
        setQuery(params.toString());
        router.replace(params.size > 0 ? `${pathname}?${params}` : pathname, { scroll: false });
      });
    },
  };
}
