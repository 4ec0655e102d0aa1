import type { ComponentProps, ReactNode } from "react";
import { SelectField } from "../ui/field";

export const namesAsOptions = (names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, name]));

/** Nothing, where the workspace leaves no doubt. */
export function RepositoryChoice({ names, ...select }: { names: string[] } & ComponentProps<"select">): ReactNode {
  if (names.length === 0) return null;
  return (
    <SelectField
      label="Repository"
      name="repository"
      options={{ "": "Choose…", ...namesAsOptions(names) }}
      {...select}
    />
  );
}
