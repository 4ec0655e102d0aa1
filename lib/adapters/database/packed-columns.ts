import { deflateSync, inflateSync } from "node:zlib";

interface Columns {
  outcomes: Uint8Array;
  durations: Uint16Array;
}

/** Three planes of a byte a test, deflated: outcomes, then the durations' high bytes, then their low bytes. */
export function packColumns({ outcomes, durations }: Columns): Uint8Array<ArrayBuffer> {
  const size = outcomes.length;
  const planes = new Uint8Array(3 * size);
  planes.set(outcomes);
  for (let test = 0; test < size; test++) {
    planes[size + test] = (durations[test] as number) >> 8;
    planes[2 * size + test] = durations[test] as number;
  }
  return new Uint8Array(deflateSync(planes, { level: 1 }));
}

export function unpackColumns(packed: Uint8Array): Columns {
  const planes = inflateSync(packed);
  const size = planes.length / 3;
  const durations = new Uint16Array(size);
  for (let test = 0; test < size; test++) {
    durations[test] = ((planes[size + test] as number) << 8) | (planes[2 * size + test] as number);
  }
  return { outcomes: new Uint8Array(planes.subarray(0, size)), durations };
}
