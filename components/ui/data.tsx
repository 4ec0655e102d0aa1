import type { ReactNode } from "react";
import { Nothing } from "./text";

/** `wasRefused` and `was_refused` read "Was refused". Any other name, such as a path or an id, is left as it is. */
function labelOf(key: string): string {
  if (!/^[a-z]+(?:[A-Z_][a-z]+)*$/.test(key)) return key;
  const words = key.replace(/_|(?=[A-Z])/g, " ").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function Value({ of }: { of: unknown }): ReactNode {
  if (typeof of === "boolean") return of ? "Yes" : "No";
  if (typeof of !== "object" && of !== "") return <span className="whitespace-pre-wrap">{String(of)}</span>;
  const entries = Object.entries(of ?? {});
  if (entries.length === 0) return <Nothing />;
  if (Array.isArray(of))
    return (
      <ul className="space-y-1.5">
        {entries.map(([place, item]) => (
          <li key={place} className="has-[dl]:border-l has-[dl]:pl-3">
            <Value of={item} />
          </li>
        ))}
      </ul>
    );
  return (
    <dl className="grid gap-x-5 sm:grid-cols-[fit-content(16rem)_minmax(0,1fr)] sm:gap-y-1.5">
      {entries.map(([key, value]) => (
        <div key={key} className="contents">
          <dt className="text-muted">{labelOf(key)}</dt>
          <dd className="max-sm:pb-1.5 max-sm:has-[dl]:pl-3">
            <Value of={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Json({ value }: { value: unknown }): ReactNode {
  return (
    <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-panel p-3 font-mono text-xs leading-5">
      {JSON.stringify(value, null, 2)}
    </pre>
  );
}

export function AsJson({ value }: { value: unknown }): ReactNode {
  return (
    <details className="space-y-2">
      <summary className="w-fit text-muted hover:text-ink">As JSON</summary>
      <Json value={value} />
    </details>
  );
}

/** A stored record of any shape, in plain words, with its exact form folded away. */
export function Data({ value }: { value: unknown }): ReactNode {
  return (
    <>
      <div className="wrap-anywhere rounded-lg border p-3">
        <Value of={value} />
      </div>
      <AsJson value={value} />
    </>
  );
}
