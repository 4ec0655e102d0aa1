import { sessionRoute } from "@/app/_server/routes";
import { searchWorkspace } from "@/lib/services/suite/search";

export const GET = sessionRoute((ctx, request) =>
  searchWorkspace(ctx, new URL(request.url).searchParams.get("q") ?? ""),
);
