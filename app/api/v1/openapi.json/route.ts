import { openApiDocument } from "@/app/_server/api/openapi";
import { sharedRuntime } from "@/lib/services/shared-runtime";
import { OPERATIONS } from "../operations";

export const dynamic = "force-dynamic";

export function GET(): Response {
  return Response.json(openApiDocument(OPERATIONS, sharedRuntime().publicUrl));
}
