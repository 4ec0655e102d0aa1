import { sessionRoute } from "@/app/_server/routes";
import { getPatch } from "@/lib/services/proposals/patch";

export const GET = sessionRoute<{ slug: string; number: string }>(async (ctx, _request, { number }) => {
  const patch = await getPatch(ctx, number);
  const headers = {
    "content-type": "text/x-diff",
    "content-disposition": `attachment; filename="${ctx.workspace.slug}-${Number(number)}.patch"`,
    "cache-control": "no-store",
  };
  return new Response(new Uint8Array(patch), { headers });
});
