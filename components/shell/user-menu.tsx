"use client";

import { CircleUserRound, KeyRound, LogOut } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Menu, MenuCheck, MenuItem, MenuLink, MenuSeparator } from "../ui/menu";
import { type ActionResult, useAction } from "../ui/use-action";

const THEMES = { system: "System theme", light: "Light", dark: "Dark" };
const YEAR_SECONDS = 31_536_000;

export function UserMenu({
  name,
  standing,
  signOut,
}: {
  name: string;
  standing: string;
  signOut(): Promise<ActionResult>;
}): ReactNode {
  const { run } = useAction();
  const [theme, setTheme] = useState("system");
  useEffect(() => setTheme(document.documentElement.dataset.theme ?? "system"), []);

  function chooseTheme(chosen: string): void {
    setTheme(chosen);
    document.documentElement.dataset.theme = chosen;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `theme=${chosen}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  }

  const trigger = (
    <button type="button" className="flex w-full items-center gap-2 rounded-md px-2 py-1.5 text-left hover:bg-hover">
      <CircleUserRound aria-hidden className="size-4 shrink-0 text-muted" />
      <span className="flex-1 truncate">{name}</span>
      <span className="text-muted text-xs">{standing}</span>
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {Object.entries(THEMES).map(([value, label]) => (
        <MenuCheck key={value} isChecked={theme === value} onToggle={() => chooseTheme(value)}>
          {label}
        </MenuCheck>
      ))}
      <MenuSeparator />
      <MenuLink href="/account">
        <KeyRound /> Account
      </MenuLink>
      <MenuItem onSelect={() => run(signOut)}>
        <LogOut /> Sign out
      </MenuItem>
    </Menu>
  );
}
