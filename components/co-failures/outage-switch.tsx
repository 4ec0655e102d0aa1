"use client";

import type { ReactNode } from "react";
import { useUrlState } from "../table/use-url-state";

export function OutageSwitch(): ReactNode {
  const url = useUrlState();
  return (
    <label className="flex items-center gap-2">
      <input
        type="checkbox"
        className="size-4"
        checked={url.get("outages") === "include"}
        onChange={({ target }) => url.set({ outages: target.checked ? "include" : "", page: "" })}
      />
      Include outages
    </label>
  );
}
