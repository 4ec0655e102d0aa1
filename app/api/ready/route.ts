import { connection } from "next/server";
import { isReady } from "@/lib/services/health";
import { sharedRuntime } from "@/lib/services/shared-runtime";

export async function GET(): Promise<Response> {
  await connection();
  return (await isReady(sharedRuntime()))
    ? Response.json({ status: "ready" })
    : Response.json({ status: "database_unreachable" }, { status: 503 });
}
