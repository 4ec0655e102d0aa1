import { z } from "zod";
import type { Forecast } from "@/lib/engines/dispatch/forecast";

export const forecast = z.object({
  dispatches: z.int().describe("One for each task and each certain security review. The budget is compared with this."),
  at_most: z.int().describe("If every try were used, and every offered review were wanted."),
  pauses: z.int(),
  budget: z.int().describe("0 is off."),
  over_budget: z.boolean(),
});

export const showForecast = (given: Forecast): z.input<typeof forecast> => ({
  ...given,
  at_most: given.atMost,
  over_budget: given.isOverBudget,
});

export const dispatchedTask = z.object({ id: z.string(), title: z.string(), score: z.int(), agent: z.string() });
export const waves = z.array(z.array(z.string()));
export const bandTable = z.enum(["default", "override", "preset"]).describe("The band table that applies.");
