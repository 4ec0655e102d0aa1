import { clsx } from "clsx";
import { ChevronRight, ClipboardList, FileDiff } from "lucide-react";
import type { ReactNode } from "react";
import { groupBy } from "@/lib/engines/collections";
import type { ReviewItem } from "@/lib/services/proposals/view";
import { Meter } from "../charts/meter";
import { SearchBox } from "../ui/search-box";
import { Status } from "../ui/status";
import { Entry, ItemRow, TickBox } from "./item-row";
import type { KindPanel } from "./kind-panel";
import { type Cursor, GROUP_ORDER, OVERVIEW, WHOLE_CHANGE } from "./use-cursor";

/** In a longer list, the browser lays out only the rows in sight. */
const LONG_LIST = 100;
const LAZY_ROWS = "*:[contain-intrinsic-size:auto_3rem] *:[content-visibility:auto] [&_button]:-outline-offset-2!";

export function ItemList({
  items,
  cursor,
  canDecide,
  panel,
}: {
  items: ReviewItem[];
  cursor: Cursor;
  canDecide: boolean;
  panel?: KindPanel;
}): ReactNode {
  const { shown, current, goTo, setTicked } = cursor;
  const ticked = new Set(cursor.ticked);
  const decided = items.filter(({ state }) => state === "accepted" || state === "rejected").length;
  const toDecide = decided + items.filter(({ state }) => state === "undecided").length;

  const namesakes = groupBy(items, ({ subject }) => subject);
  const isAmbiguous = ({ subject, place }: ReviewItem): boolean =>
    !!namesakes.get(subject)?.some((other) => other.place !== place);

  return (
    <nav aria-label="Items" className="flex min-h-0 flex-col border-b lg:border-r lg:border-b-0">
      {panel?.overview && (
        <ul className="border-b p-2">
          <Entry
            isCurrent={cursor.key === OVERVIEW}
            onOpen={() => cursor.goTo(OVERVIEW)}
            tick={<ClipboardList aria-hidden className="size-3.5 text-muted" />}
          >
            <span className="block py-0.5">{panel.overview.label}</span>
          </Entry>
        </ul>
      )}
      <div className="space-y-2 p-3">
        <p className="text-muted text-xs tabular-nums">
          {toDecide > 0 ? `${decided} of ${toDecide} decided` : "Nothing needs a decision"}
        </p>
        {toDecide > 0 && <Meter share={decided / toDecide} />}
        <SearchBox label="Search items" value={cursor.search} onChange={cursor.setSearch} />
      </div>
      <div className="flex-1 space-y-3 overflow-y-auto px-2 pb-2 max-lg:max-h-56">
        {GROUP_ORDER.map((state) => {
          const members = shown.filter((item) => item.state === state);
          const keys = members.map(({ fingerprint }) => fingerprint);
          const canTick = canDecide && state !== "kept";
          const isFoldable = state === "kept" && cursor.search.trim() === "";
          const count = isFoldable ? items.filter((item) => item.state === state).length : members.length;
          const heading = (
            <>
              <Status of={state} />
              <span className="text-muted text-xs tabular-nums">{count}</span>
            </>
          );
          return count === 0 ? null : (
            <div key={state} data-group={state}>
              {isFoldable ? (
                <button
                  type="button"
                  aria-expanded={cursor.showsKept}
                  onClick={cursor.toggleKept}
                  className="flex w-full items-center gap-2 rounded-md px-2 py-1 hover:bg-hover"
                >
                  <ChevronRight aria-hidden className={clsx("size-3.5 text-muted", cursor.showsKept && "rotate-90")} />
                  {heading}
                </button>
              ) : (
                <div className="flex items-center gap-2 px-2 pb-1">
                  {canTick && (
                    <TickBox
                      label={`Select every ${state} item`}
                      isTicked={keys.every((key) => ticked.has(key))}
                      {...{ keys, setTicked }}
                    />
                  )}
                  {heading}
                </div>
              )}
              <ul className={clsx(shown.length > LONG_LIST && LAZY_ROWS)}>
                {members.map((item) => (
                  <ItemRow
                    key={item.fingerprint}
                    {...{ item, goTo, setTicked }}
                    isCurrent={item === current}
                    isTicked={canTick ? ticked.has(item.fingerprint) : null}
                    showsPlace={isAmbiguous(item)}
                    ListRow={panel?.ListRow}
                  />
                ))}
              </ul>
            </div>
          );
        })}
      </div>
      <ul className="border-t p-2">
        <Entry
          isCurrent={cursor.key === WHOLE_CHANGE}
          onOpen={() => cursor.goTo(WHOLE_CHANGE)}
          tick={<FileDiff aria-hidden className="size-3.5 text-muted" />}
        >
          The whole change
        </Entry>
      </ul>
    </nav>
  );
}
