import { type Dispatch, type SetStateAction, useEffect, useState } from "react";
import { ITEM_STATES, type ItemState } from "@/lib/engines/review/proposal";
import type { ReviewItem } from "@/lib/services/proposals/view";

export const GROUP_ORDER: ItemState[] = [...ITEM_STATES];

/** The list's last entry, which shows the exact diff of everything accepted. */
export const WHOLE_CHANGE = "change";
/** Its first entry, where the proposal's kind has an overview. */
export const OVERVIEW = "overview";

export interface Cursor {
  /** In the order of the list, and narrowed by the search. Kept items are left out while they are folded away. */
  shown: ReviewItem[];
  /** An item's fingerprint, or one of the list's other entries. */
  key: string;
  current: ReviewItem | undefined;
  search: string;
  setSearch(text: string): void;
  showsKept: boolean;
  toggleKept(): void;
  ticked: string[];
  setTicked: Dispatch<SetStateAction<string[]>>;
  goTo(key: string): void;
  step(by: 1 | -1): void;
  /** Moves to the next item that still wants a decision, other than those just decided. */
  advancePast(decided: string[]): void;
}

interface CursorOptions {
  initial: string | undefined;
  startsAtItems: boolean;
  hasOverview: boolean;
}

export function useCursor(items: ReviewItem[], { initial, startsAtItems, hasOverview }: CursorOptions): Cursor {
  const [chosen, setChosen] = useState(initial);
  const [search, setSearch] = useState("");
  const [ticked, setTicked] = useState<string[]>([]);
  const [isUnfolded, setUnfolded] = useState(false);

  const matches = ({ label, subject, place }: ReviewItem): boolean =>
    `${label} ${subject} ${place}`.toLowerCase().includes(search.trim().toLowerCase());
  const isAtKept = items.some(({ fingerprint, state }) => fingerprint === chosen && state === "kept");
  const showsKept = isUnfolded || isAtKept || search.trim() !== "";
  const shown = GROUP_ORDER.filter((state) => showsKept || state !== "kept").flatMap((state) =>
    items.filter((item) => item.state === state && matches(item)),
  );
  const keys = [...(hasOverview ? [OVERVIEW] : []), ...shown.map(({ fingerprint }) => fingerprint), WHOLE_CHANGE];
  const first = shown[0]?.fingerprint ?? (hasOverview ? OVERVIEW : WHOLE_CHANGE);
  const key = chosen && keys.includes(chosen) ? chosen : startsAtItems ? first : WHOLE_CHANGE;

  // Next is kept unaware by passing its own state back: told of a new query during a refresh, it reloads the page.
  // A refresh then restores the old address, so this is checked after every render.
  useEffect(() => {
    const query = `?item=${chosen}`;
    if (chosen && window.location.search !== query) window.history.replaceState(window.history.state, "", query);
  });

  return {
    shown,
    key,
    current: shown.find(({ fingerprint }) => fingerprint === key),
    search,
    setSearch,
    showsKept,
    toggleKept() {
      setUnfolded(!showsKept);
      if (isAtKept) setChosen(keys[0]);
    },
    ticked: ticked.filter((fingerprint) => keys.includes(fingerprint)),
    setTicked,
    goTo: setChosen,
    // A step that leads nowhere chooses nothing, so one taken during the draft leaves the cursor free for the first item.
    step: (by) => setChosen(keys[keys.indexOf(key) + by] ?? chosen),
    advancePast(decided) {
      const at = shown.findIndex(({ fingerprint }) => fingerprint === key);
      const ahead = [...shown.slice(at + 1), ...shown.slice(0, at + 1)].filter(
        ({ fingerprint }) => !decided.includes(fingerprint),
      );
      const next =
        ahead.find(({ state }) => state === "undecided") ??
        shown.slice(at + 1).find((item) => item.state === "suggested" && ahead.includes(item));
      setChosen(next?.fingerprint ?? WHOLE_CHANGE);
    },
  };
}
