"use client";

import { useParams, usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Link } from "./link";

const PLACES: Record<string, string> = {
  "Settings → Repositories": "",
  "Settings → Commands": "/commands",
  "Settings → Agents": "/agents",
  "Settings → Configuration": "/configuration",
};
const MENTION = new RegExp(`(${Object.keys(PLACES).join("|")})`);

/** A message, in which the settings that it names are links. They are told which page to come back to. */
export function Advice({ text }: { text: string }): ReactNode {
  const [{ slug }, next] = [useParams<{ slug?: string }>(), usePathname()];
  if (!slug) return text;
  return text.split(MENTION).map((part, index) =>
    index % 2 ? (
      <Link
        // biome-ignore lint/suspicious/noArrayIndexKey: a mention has nothing but its place to tell it from its like.
        key={index}
        className="link underline"
        href={{ pathname: `/w/${slug}/settings${PLACES[part]}`, query: { next } }}
      >
        {part}
      </Link>
    ) : (
      part
    ),
  );
}
