import { parseJson } from "@/app/_server/body";
import { fileIn } from "@/app/_server/files";
import { sessionRoute } from "@/app/_server/routes";
import { authorize } from "@/lib/services/context";
import { importHistory } from "@/lib/services/intake/import-history";

export const POST = sessionRoute(async (ctx, request) => {
  authorize(ctx, "upload");
  const { fields, file } = await fileIn(request);
  return importHistory(
    ctx,
    { ...fields, mapping: parseJson(fields.mapping ?? "", "The mapping") },
    file,
    request.signal,
  );
});
