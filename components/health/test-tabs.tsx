import type { ReactNode } from "react";
import { Tabs } from "../ui/tabs";

export function TestTabs({ base, current }: { base: string; current: "In plans" | "In results" }): ReactNode {
  return (
    <Tabs
      label="Tests"
      current={current}
      tabs={{ "In plans": `${base}/tests`, "In results": `${base}/tests/results` }}
    />
  );
}
