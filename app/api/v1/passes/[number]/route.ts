import { tokenRoute } from "@/app/_server/routes";
import { getPassStatus } from "@/lib/services/curation/pass-status";

export const GET = tokenRoute<{ number: string }>((ctx, _request, { number }) => getPassStatus(ctx, number));
