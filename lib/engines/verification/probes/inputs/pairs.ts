import type { HttpCall } from "@/lib/formats/verification/model";
import { withCall } from "./calls";
import { type Input, textOf } from "./model";

interface Pairs {
  read(call: HttpCall): string;
  write(call: HttpCall, text: string): Partial<HttpCall>;
}

/** The inputs of a query or a form. A list is written as the name repeated. */
export function pairInputs(call: HttpCall, place: "query" | "form", { read, write }: Pairs): Input[] {
  return [...new Map(new URLSearchParams(read(call)))].map(([name, value]) => ({
    place,
    name,
    label: `the ${place === "query" ? "parameter" : "field"} ${name}`,
    value,
    put: (action, next) =>
      withCall(action, (current) => {
        const pairs = new URLSearchParams(read(current));
        pairs.delete(name);
        for (const item of next === undefined ? [] : [next].flat()) pairs.append(name, textOf(item));
        return write(current, pairs.toString().replaceAll("+", "%20"));
      }),
  }));
}
