import { printable } from "@/lib/formats/text";
import type { Emission } from "@/lib/services/delivery/emit";
import { callServer, type ServerOptions } from "../api-client";
import { printResult } from "../output";

export async function emit(url: string, options: ServerOptions & { dryRun?: boolean }): Promise<void> {
  const emission = await callServer<Omit<Emission, "deliveryId">>(options, "POST", "/emissions", {
    url,
    dry_run: options.dryRun,
  });
  printResult(options, emission, () => [
    JSON.stringify(emission.payload, null, 2),
    ...emission.departures.map((departure) => `Differs from the approval: ${printable(departure)}`),
    `${emission.status === "pending" ? "The event is pending. " : ""}${printable(emission.message)}`,
  ]);
  if (emission.status === "pending") process.exitCode = 1;
}
