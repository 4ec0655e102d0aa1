import type { ComponentProps, ReactNode } from "react";
import { decodeText } from "@/lib/formats/text";
import { TextField } from "../ui/field";

/** A plan and a spec of this size stay under what a server action takes. */
const MOST_MEGABYTES = 2;
export const TOO_LARGE = `A plan or a spec can be at most ${MOST_MEGABYTES} MB.`;
export const isTooLarge = ({ size }: Blob): boolean => size > MOST_MEGABYTES * 1_000_000;

export const textIn = async (file: File): Promise<string> => decodeText(new Uint8Array(await file.arrayBuffer())).text;

export function SpecField(props: Omit<ComponentProps<typeof TextField>, "label">): ReactNode {
  return (
    <TextField
      label="Requirement spec"
      name="spec"
      type="file"
      accept=".md,.markdown,.txt"
      className="[&_input]:cursor-pointer [&_input]:text-muted [&_input]:file:mr-2 [&_input]:file:font-medium [&_input]:file:text-ink"
      {...props}
    />
  );
}
