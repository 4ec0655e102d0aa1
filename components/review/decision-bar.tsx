import { Check, ChevronDown, Pencil, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/formats/text";
import { Button } from "../ui/button";
import { Menu, MenuItem } from "../ui/menu";
import { Kbd } from "../ui/text";

export interface DecisionCommands {
  accept(): void;
  reject(snoozeDays?: number): void;
  amend(): void;
  undo(): void;
}

interface DecisionBarProps {
  commands: DecisionCommands;
  /** How many items a decision would apply to. */
  targets: number;
  isBulk: boolean;
  canUndo: boolean;
  /** False where an item takes only a note. */
  canAmend: boolean;
  /** Why the targets cannot be accepted. */
  acceptBlockedBy: string | null;
  /** How many of them must be amended before they can be accepted. */
  unready: number;
  /** The targets change nothing, so there is nothing to accept or reject. */
  areKept: boolean;
}

const SNOOZE_DAYS = [7, 30, 90];
const Key = ({ of }: { of: string }): ReactNode => (
  <span aria-hidden className="max-md:hidden">
    <Kbd>{of}</Kbd>
  </span>
);

export function DecisionBar({
  commands,
  targets,
  isBulk,
  canUndo,
  canAmend,
  acceptBlockedBy,
  unready,
  areKept,
}: DecisionBarProps): ReactNode {
  const selection = `${plural(targets, "item")} selected${unready > 0 ? `. Accepting skips ${unready} not written yet.` : ""}`;
  return (
    <div className="@container flex flex-wrap items-center gap-2">
      {targets > 0 && !areKept && (
        <>
          <Button disabled={!!acceptBlockedBy} aria-keyshortcuts="y" onClick={commands.accept}>
            <Check className="text-good" /> Accept <Key of="y" />
          </Button>
          <span className="flex">
            <Button className="rounded-r-none" aria-keyshortcuts="n" onClick={() => commands.reject()}>
              <X className="text-bad" /> Reject <Key of="n" />
            </Button>
            <Menu
              trigger={
                <Button className="-ml-px rounded-l-none px-1.5!" aria-label="Snooze">
                  <ChevronDown />
                </Button>
              }
            >
              {SNOOZE_DAYS.map((days) => (
                <MenuItem key={days} onSelect={() => commands.reject(days)}>
                  Reject for {days} days
                </MenuItem>
              ))}
            </Menu>
          </span>
        </>
      )}
      {targets > 0 && (
        <>
          {!isBulk && (
            <Button aria-keyshortcuts="e" onClick={commands.amend}>
              <Pencil /> {canAmend ? "Amend" : "Note"} <Key of="e" />
            </Button>
          )}
          <span className="min-w-0 flex-1 text-muted text-xs leading-4 @max-2xl:order-last @max-2xl:basis-full @max-2xl:empty:hidden">
            {areKept ? "It stays as it is, and needs no decision." : (acceptBlockedBy ?? (isBulk && selection))}
          </span>
        </>
      )}
      {targets === 0 && <span className="text-muted text-xs">Open an item to decide on it.</span>}
      <Button variant="quiet" className="ml-auto" disabled={!canUndo} aria-keyshortcuts="u" onClick={commands.undo}>
        <Undo2 /> <span className="max-sm:sr-only">Undo</span> <Key of="u" />
      </Button>
    </div>
  );
}
