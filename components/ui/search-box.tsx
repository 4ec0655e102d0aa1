"use client";

import { clsx } from "clsx";
import { Search } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Kbd } from "./text";
import { useKeys } from "./use-keys";

interface SearchBoxProps {
  label: string;
  value: string;
  onChange(value: string): void;
  className?: string;
}

export function SearchBox({ label, value, onChange, className }: SearchBoxProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.focus() });
  return (
    <div className={clsx("relative text-muted", className)}>
      <Search aria-hidden className="pointer-events-none absolute top-2.25 left-2.5 size-3.5" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={({ key, currentTarget }) => (key === "Escape" || key === "Enter") && currentTarget.blur()}
        className="control w-full pl-8 text-ink"
      />
      {value === "" && (
        <span className="pointer-events-none absolute top-1.5 right-2 max-md:hidden">
          <Kbd>/</Kbd>
        </span>
      )}
    </div>
  );
}
