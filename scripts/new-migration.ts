import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pendingSchemaChanges } from "./schema-diff";

const [name = ""] = process.argv.slice(2);
if (!/^\w+$/.test(name)) throw new Error("Name the migration: npm run migration -- add_something");

const sql = await pendingSchemaChanges();
if (sql === "") {
  console.log("The migrations already match the schema.");
} else {
  const folder = join("prisma", "migrations", `${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "migration.sql"), `${sql}\n`);
  console.log(`Wrote ${folder}/migration.sql`);
}
