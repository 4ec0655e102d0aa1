import backupSchema from "@/schemas/backup.schema.json";
import { validatorFor } from "./schema";

export interface BackupHeader {
  type: "header";
  version: 1;
  winnow: string;
  /** The migrations that the rows fit. Restoring applies these, loads the rows, and then applies any later ones. */
  migrations: string[];
  secret: string;
}

export type BackupRecord =
  BackupHeader | { type: "rows"; table: string; rows: object[] } | { type: "demo_file"; path: string; base64: string };

const check = validatorFor(backupSchema);

export const isBackupRecord = (value: unknown): value is BackupRecord => check(value).length === 0;
