"use client";

import type { ComponentProps, ReactNode } from "react";
import { Bands } from "../task-plans/bands";

/** A task leads to its row in the order of work. */
export function ForecastBands(props: Omit<ComponentProps<typeof Bands>, "openTask">): ReactNode {
  return <Bands {...props} openTask={(id) => location.replace(`#task-${encodeURIComponent(id)}`)} />;
}
