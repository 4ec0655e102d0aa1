import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engineGlue from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { listMigrations } from "@/lib/adapters/database/migrate";
import { packageRoot } from "@/lib/adapters/package-root";

type SchemaEngineModule = typeof import("@prisma/schema-engine-wasm") & { __wbg_set_wasm(exports: unknown): void };

async function loadEngine(): Promise<SchemaEngineModule> {
  const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const bytes = readFileSync(join(folder, "schema_engine_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(bytes, { "./schema_engine_bg.js": engineGlue as never });
  const engine = engineGlue as unknown as SchemaEngineModule;
  engine.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return engine;
}

/** The SQL that would take a database built by the migrations to what prisma/schema.prisma describes; empty when they agree. */
export async function pendingSchemaChanges(): Promise<string> {
  const content = readFileSync(join(packageRoot(), "prisma", "schema.prisma"), "utf8");
  const files = [{ path: "schema.prisma", content }];
  const pglite = await PGlite.create();
  try {
    for (const { sql } of listMigrations()) await pglite.exec(sql);
    const adapter = bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(pglite) as never);
    const { SchemaEngine } = await loadEngine();
    const engine = await SchemaEngine.new({ datamodels: [["schema.prisma", content]] }, () => {}, adapter);
    const { stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "." },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: null,
      filters: { externalTables: [], externalEnums: [] },
    });
    return (stdout ?? "").replace("-- This is an empty migration.", "").trim();
  } finally {
    await pglite.close();
  }
}
