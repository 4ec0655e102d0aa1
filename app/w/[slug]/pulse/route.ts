import { sessionRoute } from "@/app/_server/routes";
import { pollPulse } from "@/lib/services/workspaces/poll-pulse";

export const GET = sessionRoute(pollPulse);
