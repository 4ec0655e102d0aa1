import { z } from "zod";
import { bandTable, dispatchedTask, forecast, showForecast, waves } from "@/app/_server/api/dispatch";
import { apiRoute } from "@/app/_server/api/operation";
import { byNumber } from "@/app/_server/api/schemas";
import { forecastDispatch } from "@/lib/services/dispatch/forecast";

export const GET = apiRoute(
  {
    id: "forecastDispatch",
    method: "GET",
    path: "/task-plans/{number}/forecast",
    scopes: ["read"],
    summary: "Say what dispatching an approved task plan would do",
    params: byNumber,
    reply: forecast.extend({
      ...{ waves, table: bandTable, tasks: z.array(dispatchedTask), notes: z.array(z.string()) },
      obstacles: z.array(z.string()).describe("Why it cannot start."),
    }),
    refusals: ["not_found", "blocked"],
  },
  async (ctx, { params }) => {
    const view = await forecastDispatch(ctx, params.number);
    return { ...view, ...showForecast(view), table: view.table.source };
  },
);
