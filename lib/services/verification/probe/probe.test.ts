import { expect, test } from "vitest";
import { readRequest } from "@/lib/formats/verification/read";
import { probeFiles } from "@/testing/probing";
import { runStep, scenarioOf } from "@/testing/scenarios";
import { REPAIRS_REQUEST } from "../../demo/repairs/request";
import { FAULTY_REPAIRS, MENDED_REPAIRS } from "../../demo/repairs/service";

const request = readRequest(REPAIRS_REQUEST).value;
const statuses = (results) => [...new Set(results.map(({ status }) => status))];

/** What each planted fault looks like. */
const PLANTED = {
  "failure-paths": /^With an unknown .*GET \/reports\/:id.* answered 500/,
  boundary: /^With (JSON that is cut off|a body that is not JSON|an empty body), POST \/reports answered 500/,
  injection: /tag in the field note.* unescaped in the HTML of GET \/reports\/:id\/ticket/,
  interruption: /dropped halfway.* half-written record, with no bike or note/,
  "misleading-success": /POST \/reports answered 200, but said error/,
  idempotency: /^Sent twice.* shows the record twice/,
};

test("from one good scenario, the demo's six faults are found, each in its own category", async () => {
  const { own, probes } = await probeFiles(FAULTY_REPAIRS, request);
  expect(statuses(own)).toEqual(["passed"]);
  const failed = probes.filter(({ status }) => status === "failed");
  expect(new Set(failed.map(({ scenario }) => scenario.category))).toEqual(new Set(Object.keys(PLANTED)));
  for (const { scenario, issues, evidence } of probes) {
    for (const { message } of issues) expect(message).toMatch(PLANTED[scenario.category]);
    expect(evidence[0].bytes).toBeGreaterThan(0);
  }
});

test("every probe passes on the mended service, and so does the good scenario after them", async () => {
  const { own, probes } = await probeFiles(MENDED_REPAIRS, request);
  expect(probes.length).toBeGreaterThan(20);
  expect(statuses([...own, ...probes])).toEqual(["passed"]);
});

const NOTES = `mkdir -p notes
case $1 in
  add) case $3 in *\\"*) touch broken;; esac; printf '%s\\n' "$3" > "notes/$2";;
  list) [ -e broken ] && kill -SEGV $$; cat notes/*;;
esac`;

test("a command that writes outside its folder or spoils its store is found out, and the files are put back", async () => {
  const steps = [runStep("sh notes.sh add first 'Buy milk'"), runStep("sh notes.sh list", { stdout: "Buy milk" })];
  const notes = { ...request, app: null, scenarios: [scenarioOf("notes", steps)] };
  const { own, probes } = await probeFiles({ "notes.sh": NOTES }, notes, /quotes|path-segments|sent-twice/);
  expect(probes.map(({ actual }) => actual)).toEqual([
    "The repeat exited with 0, and changed nothing that can be seen.",
    "With quotes in argument 3, sh notes.sh add was accepted, and then sh notes.sh list crashed.",
    "With argument 2 starting with ../, sh notes.sh add changed a file outside its own folder.",
  ]);
  expect(statuses(own)).toEqual(["passed"]);
});
