import type { ReactNode } from "react";
import { Link } from "../ui/link";

const SETTINGS_TAB = /Settings → (Agents|Commands|Configuration)/;

/** A service's words, in which each tab of the settings that they name is a link. */
export function Advice({ base, text }: { base: string; text: string }): ReactNode {
  return text.split(SETTINGS_TAB).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      // biome-ignore lint/suspicious/noArrayIndexKey: a text may name one tab twice.
      <Link key={index} className="link whitespace-nowrap" href={`${base}/settings/${part.toLowerCase()}`}>
        Settings → {part}
      </Link>
    ),
  );
}
