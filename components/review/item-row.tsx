import { clsx } from "clsx";
import { memo, type ReactNode, useEffect, useRef } from "react";
import type { ReviewItem } from "@/lib/services/proposals/view";
import { Aside } from "../ui/text";
import type { KindPanel } from "./kind-panel";
import type { Cursor } from "./use-cursor";

interface EntryProps {
  isCurrent: boolean;
  onOpen(): void;
  tick: ReactNode;
  children: ReactNode;
}

export function Entry({ isCurrent, onOpen, tick, children }: EntryProps): ReactNode {
  const entry = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) entry.current?.scrollIntoView({ block: "nearest" });
  }, [isCurrent]);
  return (
    <li
      ref={entry}
      className={clsx("flex items-center gap-2 rounded-md pl-2", isCurrent ? "bg-accent-soft" : "hover:bg-hover")}
    >
      {tick}
      <button type="button" aria-current={isCurrent} onClick={onOpen} className="min-w-0 flex-1 py-1.5 pr-2 text-left">
        {children}
      </button>
    </li>
  );
}

interface TickBoxProps extends Pick<Cursor, "setTicked"> {
  label: string;
  keys: string[];
  isTicked: boolean;
}

export function TickBox({ label, keys, isTicked, setTicked }: TickBoxProps): ReactNode {
  return (
    <input
      type="checkbox"
      className="size-3.5 shrink-0"
      aria-label={label}
      checked={isTicked}
      onChange={({ target: { checked } }) =>
        setTicked((ticked) => [...ticked.filter((key) => !keys.includes(key)), ...(checked ? keys : [])])
      }
    />
  );
}

interface ItemRowProps extends Pick<Cursor, "goTo" | "setTicked">, Pick<KindPanel, "ListRow"> {
  item: ReviewItem;
  isCurrent: boolean;
  /** Null where it cannot be selected. */
  isTicked: boolean | null;
  /** Another item has the same subject. */
  showsPlace: boolean;
}

/** Memoised, so that a decision in a list of hundreds draws only the rows that it changes. */
export const ItemRow = memo(function ItemRow(props: ItemRowProps): ReactNode {
  const { item, isCurrent, isTicked, showsPlace, goTo, setTicked, ListRow } = props;
  const tick = isTicked !== null && (
    <TickBox label={`Select ${item.subject}`} keys={[item.fingerprint]} {...{ isTicked, setTicked }} />
  );
  return (
    <Entry isCurrent={isCurrent} onOpen={() => goTo(item.fingerprint)} tick={tick}>
      {ListRow ? (
        <ListRow item={item} />
      ) : (
        <>
          <span className="wrap-anywhere line-clamp-2 font-medium font-mono text-xs leading-5">{item.subject}</span>
          <Aside>
            {item.label}
            {showsPlace && ` · ${item.place}`}
            {item.needsNewLook && " · changed"}
          </Aside>
        </>
      )}
    </Entry>
  );
});
