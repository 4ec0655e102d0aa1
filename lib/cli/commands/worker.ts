import { openRuntime } from "@/lib/services/runtime";
import { startWorkers } from "@/lib/services/workers";
import { stopSignal, storeOf } from "../environment";
import { printLines } from "../output";

export async function worker(options: { dataDir: string; publicUrl: string; poll: number }): Promise<void> {
  const store = storeOf(options.dataDir);
  if (!store.databaseUrl)
    throw new Error(
      'A separate worker needs DATABASE_URL. On the embedded database, "winnow serve" does the work itself.',
    );
  const runtime = await openRuntime({ ...store, publicUrl: options.publicUrl });
  const stopPolling = await startWorkers(runtime, options.poll);
  const stopRequested = stopSignal();
  printLines(["The worker is running."]);
  await stopRequested;
  stopPolling();
  await runtime.close();
  process.exit(0);
}
