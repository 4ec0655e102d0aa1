"use client";

import { Command } from "cmdk";
import { Plus, Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { groupBy } from "@/lib/engines/collections";
import type { SearchHit } from "@/lib/services/suite/search";
import { askAfterPause } from "../ui/after-pause";
import { OVERLAY_CLASS, PANEL_CLASS } from "../ui/dialog";
import { Kbd } from "../ui/text";
import { useKeyDown } from "../ui/use-keys";
import { formsFor, iconOf, innerPagesFor, pagesFor } from "./pages";
import { usePulse } from "./pulse";

const TYPING_PAUSE_MS = 120;

function useHits(base: string, text: string): SearchHit[] {
  const [found, setFound] = useState<{ text: string; hits: SearchHit[] }>({ text: "", hits: [] });
  useEffect(() => {
    if (text.trim() === "") return;
    async function search(signal: AbortSignal): Promise<SearchHit[] | null> {
      const response = await fetch(`${base}/search?q=${encodeURIComponent(text)}`, { signal }).catch(() => null);
      return response?.ok ? response.json().catch(() => []) : null;
    }
    return askAfterPause(TYPING_PAUSE_MS, search, (hits) => hits && setFound({ text, hits }));
  }, [base, text]);
  return found.text === text ? found.hits : [];
}

export function Jump({ base }: { base: string }): ReactNode {
  const router = useRouter();
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useState("");
  const { pulse } = usePulse();
  const matches = ({ label }: { label: string }): boolean => label.toLowerCase().includes(text.trim().toLowerCase());
  const entries = [
    ...pagesFor(pulse)
      .filter(matches)
      .map(({ label, path, icon }) => ({ group: "Pages", label, hint: "", path, icon })),
    ...(text.trim() ? innerPagesFor(pulse) : [])
      .filter(matches)
      .map(({ label, under, path }) => ({ group: "Pages", label, hint: under, path, icon: iconOf(under) })),
    ...formsFor(pulse)
      .filter(matches)
      .map(({ label, path }) => ({ group: "Start", label, hint: "", path, icon: Plus })),
    ...useHits(base, text).map((hit) => ({ ...hit, icon: iconOf(hit.group) })),
  ];

  useKeyDown((event) => {
    if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    setOpen((wasOpen) => !wasOpen);
  });

  function go(path: string): void {
    setOpen(false);
    setText("");
    router.push(base + path);
  }

  return (
    <>
      <button
        type="button"
        onClick={() => setOpen(true)}
        className="flex items-center gap-2 rounded-md border bg-page px-2 py-1.5 text-muted hover:text-ink"
      >
        <Search aria-hidden className="size-3.5" />
        <span className="flex-1 text-left">Jump to…</span>
        <Kbd>Ctrl K</Kbd>
      </button>
      <Command.Dialog
        open={isOpen}
        onOpenChange={setOpen}
        label="Jump to"
        shouldFilter={false}
        overlayClassName={OVERLAY_CLASS}
        contentClassName={PANEL_CLASS}
      >
        <Command.Input
          value={text}
          onValueChange={setText}
          placeholder="A page, test, feature, proposal, audit or verification"
          className="w-full border-b px-4 py-3 outline-none placeholder:text-muted"
        />
        <Command.List className="max-h-[min(30rem,65vh)] scroll-py-8 overflow-y-auto px-1.5 pb-1.5">
          <Command.Empty className="px-3 py-6 text-center text-muted">Nothing by that name.</Command.Empty>
          {[...groupBy(entries, ({ group }) => group)].map(([group, members]) => (
            <Command.Group
              key={group}
              heading={<span className="block px-2.5 pt-2.5 pb-1 text-muted text-xs">{group}</span>}
            >
              {members.map(({ label, hint, path, icon: Icon }) => (
                <Command.Item
                  key={path}
                  value={path || "/"}
                  onSelect={() => go(path)}
                  className="flex cursor-pointer items-center gap-2 rounded px-2.5 py-1.5 data-[selected=true]:bg-hover"
                >
                  <Icon aria-hidden className="size-4 shrink-0 text-muted" />
                  <span className="truncate">{label}</span>
                  <span className="ml-auto truncate pl-2 text-muted">{hint}</span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command.Dialog>
    </>
  );
}
