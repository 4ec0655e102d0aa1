// Brings a checkout up to date: dependencies, the database client, the command line and, for "app", the dashboard.
// It is plain JavaScript because it runs before anything is installed. Each stage is skipped while its inputs are unchanged.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(join(dirname(fileURLToPath(import.meta.url)), ".."));

const env = {
  ...process.env,
  WINNOW_SETTING_UP: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  // Generating needs no schema engine, and naming any file here stops Prisma from downloading one.
  PRISMA_SCHEMA_ENGINE_BINARY: join(process.cwd(), "package.json"),
};

function run(command, args) {
  // Standard output is left to whatever command follows the set-up.
  const { status } = spawnSync(command, args, {
    env,
    stdio: ["ignore", 2, 2],
    shell: command === "npm" && process.platform === "win32",
  });
  if (status !== 0) process.exit(status ?? 1);
}

function digestOf(inputs) {
  const hash = createHash("sha256");
  const filesIn = (path) =>
    statSync(path).isDirectory()
      ? readdirSync(path)
          .sort()
          .flatMap((name) => filesIn(join(path, name)))
      : [path];
  for (const file of inputs.filter(existsSync).flatMap(filesIn)) {
    if (!/\.test\.ts$|\.digest$/.test(file)) hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function stage(label, output, inputs, work) {
  const stamp = join(output, "winnow.digest");
  const digest = digestOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  console.error(`${label}…`);
  work();
  writeFileSync(stamp, digest);
}

// Installing runs this script again, as npm's prepare step.
if (process.env.WINNOW_SETTING_UP) process.exit(0);
const isInstalling = process.env.npm_lifecycle_event === "prepare";
// npm runs no prepack step for a git dependency, so this one must build all that is packed. Like any dependency, it is
// installed from another folder.
const isDependency = isInstalling && relative(".", realpathSync(process.env.INIT_CWD ?? ".")).startsWith("..");
const shared = ["lib", "schemas", "package.json", "package-lock.json", "tsconfig.json"];

stage(
  "Installing dependencies",
  "node_modules",
  ["package-lock.json"],
  () => isInstalling || run("npm", ["ci", "--include=dev"]),
);
stage(
  "Generating the database client",
  "lib/adapters/database/generated",
  ["prisma/schema.prisma", "package-lock.json"],
  () => run(process.execPath, ["node_modules/prisma/build/index.js", "generate"]),
);
stage("Building the command line", "dist", [...shared, "scripts/build-cli.ts", "scripts/lazy-libraries.ts"], () =>
  run(process.execPath, ["--import", "tsx", "scripts/build-cli.ts"]),
);
if (process.argv[2] === "app" || isDependency) {
  stage("Building the dashboard", ".next", [...shared, "app", "components", "public", "next.config.ts"], () =>
    run(process.execPath, ["node_modules/next/dist/bin/next", "build"]),
  );
}
