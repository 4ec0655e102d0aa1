import { apiRoute } from "@/app/_server/api/operation";
import { quarantineList } from "@/lib/formats/quarantine-list";
import { getQuarantineList } from "@/lib/services/quarantine/gate-list";

export const GET = apiRoute(
  {
    id: "getQuarantine",
    method: "GET",
    path: "/quarantine",
    scopes: ["read", "upload"],
    summary: "Get every test that is in quarantine",
    reply: quarantineList,
  },
  getQuarantineList,
);
