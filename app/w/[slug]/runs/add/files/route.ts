import { filesIn } from "@/app/_server/files";
import { sessionRoute } from "@/app/_server/routes";
import { authorize } from "@/lib/services/context";
import { parseInput } from "@/lib/services/errors";
import { uploadDetails } from "@/lib/services/intake/details";
import { storeReports } from "@/lib/services/intake/store-reports";

export const POST = sessionRoute(async (ctx, request) => {
  authorize(ctx, "upload");
  const { fields, files } = await filesIn(request);
  return storeReports(ctx, { ...parseInput(uploadDetails, fields), signal: request.signal }, files);
});
