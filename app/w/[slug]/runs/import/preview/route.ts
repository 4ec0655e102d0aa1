import { fileIn } from "@/app/_server/files";
import { sessionRoute } from "@/app/_server/routes";
import { authorize } from "@/lib/services/context";
import { previewHistory } from "@/lib/services/intake/csv-file";

export const POST = sessionRoute(async (ctx, request) => {
  authorize(ctx, "upload");
  return previewHistory(ctx, (await fileIn(request)).file);
});
