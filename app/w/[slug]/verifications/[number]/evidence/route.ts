import { sessionRoute } from "@/app/_server/routes";
import { readEvidence } from "@/lib/services/verification/evidence";

export const GET = sessionRoute<{ slug: string; number: string }>(async (ctx, request, { number }) => {
  const { mediaType, content } = await readEvidence(ctx, number, new URL(request.url).searchParams.get("path") ?? "");
  const headers = { "content-type": mediaType, "x-content-type-options": "nosniff", "cache-control": "no-store" };
  return new Response(new Uint8Array(content), { headers });
});
