import { expect, it } from "vitest";
import { DEFAULT_SETTINGS, readConfigFile } from "@/lib/formats/config";
import { agentFor, bandTableOf, commandFor } from "./bands";

const tableFrom = (text) => bandTableOf({ ...DEFAULT_SETTINGS, ...readConfigFile(text, "orc").overrides });
const edgesOf = ({ source, bands }) => `${source}: ${bands.map(({ min, max }) => `${min}-${max}`).join(" ")}`;
const OWN = "rubric_bands_override: [[50, 100, big], [0, 50, small]]\n";

it.each([
  ["", "default: 0-29 30-39 40-54 55-64 65-69 70-79 80-89 90-100"],
  [OWN, "override: 0-49 50-100"],
  ["rubric_bands_override: [[0, 49, small], [50, 100, big]]", "override: 0-49 50-100"],
  [`${OWN}opus5_only: true`, "preset: 0-39 40-79 80-100"],
])("%j gives %s", (text, edges) => expect(edgesOf(tableFrom(text))).toBe(edges));

it("puts a score on an edge in the upper band", () => {
  expect([0, 49, 50, 100].map((score) => agentFor(score, tableFrom(OWN)))).toEqual(["small", "small", "big", "big"]);
});

it.each([
  [["band-2", "band-3"], "band-3", null],
  [["band-2", "band-6", "band-8"], "band-6", "named band-3 has the edit role, so band-6 stands in"],
  [["any", "band-1", "band-2"], "band-2", "band-2 stands in"],
  [["any", "other"], "any", "any stands in"],
  [[], null, "An admin must add one"],
])("with the commands %j, a score of 40 goes to %s", (defined, command, note) => {
  expect(commandFor(40, tableFrom(""), defined)).toEqual({ command, note: note && expect.stringContaining(note) });
});

it("lets no other command stand in for one that an override names", () => {
  expect(commandFor(60, tableFrom(OWN), ["small"])).toEqual({ command: null, note: expect.stringContaining("big") });
});
