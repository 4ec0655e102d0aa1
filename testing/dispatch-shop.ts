import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Choice } from "@/lib/engines/dispatch/model";
import type { Packet } from "@/lib/formats/agents/packet";
import { commandLineOf } from "@/lib/formats/command-line";
import { addAgent } from "@/lib/services/agents/settings";
import { enableCommands } from "@/lib/services/commands/settings";
import { setSetting } from "@/lib/services/config/settings";
import { startDispatch } from "@/lib/services/dispatch/start";
import { continueDispatch } from "@/lib/services/dispatch/steer";
import { requireDispatch } from "@/lib/services/dispatch/store";
import { viewDispatch } from "@/lib/services/dispatch/view";
import type { DispatchView } from "@/lib/services/dispatch/view-types";
import { runDispatch } from "@/lib/services/dispatch/worker";
import { draftTaskPlan } from "@/lib/services/task-plans/draft";
import { requireRepository } from "@/lib/services/workspaces/repositories";
import type { Files, GitRepository } from "./git-repository";
import type { Installation } from "./installation";
import { Team } from "./team";

/** A task that writes `<id>.js`. A tested one also writes `<id>.test.js`. */
export function taskOf(id: string, { isTested = false, ...rest }: Record<string, unknown> = {}): object {
  const file = `${id}.test.js`;
  const entry = { requirement: "R1", task: id, disposition: "new-surface", file };
  return {
    ...{ id, title: `Build ${id}`, depends_on: [], declared_files: [`${id}.js`, ...(isTested ? [file] : [])] },
    tdd_spec: isTested
      ? [{ ...entry, given_when_then: "It is one.", skeleton: "test('is one')" }]
      : [{ requirement: "R1", task: id, disposition: "no-behavior", reason: "It is only data." }],
    ...rest,
  };
}

const preamble = (journal: string): string => `const fs = require("node:fs");
const packet = JSON.parse(fs.readFileSync(0, "utf8"));
fs.appendFileSync(${JSON.stringify(journal)}, JSON.stringify(packet) + "\\n");
const id = packet.task?.id;
const report = { summary: "Done." };
const write = (path, text) => {
  fs.mkdirSync(require("node:path").dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
};
const build = (value = 1) => {
  write(id + ".js", "exports.value = " + value + ";\\n");
  for (const { file } of packet.tests.filter((test) => test.file))
    write(file, 'require("node:test")("is one", () => require("node:assert").equal(require("./' + id + '.js").value, 1));\\n');
};
`;

/** A team with one node:test project, and the steps of dispatching a task plan to real scripts. */
export class DispatchShop extends Team {
  static async open(
    winnow: Installation,
    settings: object = {},
    files: Files = {},
    specs?: GitRepository,
  ): Promise<DispatchShop> {
    const code = winnow.repository({ "package.json": JSON.stringify({ scripts: { test: "node --test" } }), ...files });
    const shop = new DispatchShop(winnow, await winnow.connect({ specs, code }), code, code);
    await enableCommands(shop.ctx, (await requireRepository(shop.ctx, "code")).name, {});
    for (const [key, value] of Object.entries(settings)) await setSetting(shop.ctx, key, value);
    await shop.reenter();
    return shop;
  }

  get code(): GitRepository {
    return this.specs;
  }

  fileNamed(name: string): string {
    return join(this.winnow.folder, `${this.ctx.workspace.slug}-${name}`);
  }

  /** The script has `packet`, the task's `id`, `write(path, text)`, `build(value)` and the `report` that it will give. */
  async addAgent(name: string, script: string, roles = ["edit"]): Promise<void> {
    const path = this.fileNamed(`${name}.cjs`);
    writeFileSync(path, `${preamble(this.fileNamed(`${name}.jsonl`))}${script}\nconsole.log(JSON.stringify(report));`);
    await addAgent(this.ctx, { name, command: commandLineOf([process.execPath, path]), roles });
  }

  packetsOf(name: string): Packet[] {
    const path = this.fileNamed(`${name}.jsonl`);
    const lines = existsSync(path) ? readFileSync(path, "utf8").trim().split("\n") : [];
    return lines.map((line) => JSON.parse(line));
  }

  async approvePlan(tasks: object[]): Promise<void> {
    const plan = { name: "plan.json", text: JSON.stringify({ run: { id: "Number One" }, tasks }, null, 2) };
    this.number = (await draftTaskPlan(this.ctx, { plan })).number;
    await this.work();
    await this.deliver();
  }

  async proposalId(): Promise<string> {
    return (await requireDispatch(this.ctx.db, this.ctx, this.number)).proposalId;
  }

  async view(): Promise<DispatchView> {
    return (await viewDispatch(this.ctx, this.number)) as DispatchView;
  }

  async run(): Promise<DispatchView> {
    await runDispatch(this.winnow.runtime, await this.proposalId());
    return this.view();
  }

  async start(): Promise<DispatchView> {
    await startDispatch(this.ctx, this.number);
    return this.run();
  }

  async answer(choice: Choice): Promise<DispatchView> {
    await continueDispatch(this.ctx, this.number, { question: (await this.view()).asking?.number, choice });
    return this.run();
  }
}
