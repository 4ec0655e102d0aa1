import { randomUUID } from "node:crypto";
import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Marker } from "@/lib/engines/verification/probes/model";

/** An application often adds one of these to the name that it is given. */
const EXTENSIONS = [".txt", ".json", ".md", ".html", ".csv", ".log"];

/** Lays the marker's files in a folder, for as long as the work takes. */
export async function withMarker(
  folder: string,
  token: string,
  work: (marker: Marker) => Promise<void>,
): Promise<void> {
  const bare = `winnow-${token}`;
  const names: Marker["names"] = [bare, ...EXTENSIONS.map((extension) => bare + extension)];
  const places = names.map((name) => join(folder, name));
  const secret = randomUUID();
  // An application that parses the file may show only the fields that it knows.
  const content = JSON.stringify({
    id: secret,
    name: secret,
    title: secret,
    text: secret,
    body: secret,
    content: secret,
  });
  try {
    await Promise.all(places.map((place) => writeFile(place, content, { flag: "wx" })));
    const isIntact = async (): Promise<boolean> =>
      (await Promise.all(places.map((place) => readFile(place, "utf8").catch(() => null)))).every(
        (now) => now === content,
      );
    await work({ names, secret, isIntact });
  } finally {
    await Promise.all(places.map((place) => rm(place, { force: true, recursive: true })));
  }
}
