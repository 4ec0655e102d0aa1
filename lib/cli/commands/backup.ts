import { plural } from "@/lib/formats/text";
import { createBackup } from "@/lib/services/backup/create";
import { restoreBackup } from "@/lib/services/backup/restore";
import { storeOf } from "../environment";
import { printResult } from "../output";

interface BackupOptions {
  dataDir: string;
  json?: boolean;
}

export async function backup(file: string, options: BackupOptions): Promise<void> {
  const counts = await createBackup(storeOf(options.dataDir), file);
  printResult(options, { file, ...counts }, () => [
    `Wrote ${plural(counts.rows, "row")} to ${file}. It holds the session key, so keep it private.`,
  ]);
}

export async function restore(file: string, options: BackupOptions): Promise<void> {
  const counts = await restoreBackup(storeOf(options.dataDir), file);
  printResult(options, { file, ...counts }, () => [`Restored ${plural(counts.rows, "row")} from ${file}.`]);
}
