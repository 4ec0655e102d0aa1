"use client";

import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { Link } from "./link";

const ITEM_CLASS =
  "flex cursor-pointer items-center gap-2 rounded px-2 py-1.5 outline-none data-highlighted:bg-hover [&>svg]:size-3.5";

export function Menu({
  trigger,
  align = "start",
  children,
}: {
  trigger: ReactNode;
  align?: "start" | "end";
  children: ReactNode;
}): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align={align}
          sideOffset={4}
          className="z-50 min-w-48 rounded-md border bg-page p-1 shadow-lg"
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem({ onSelect, children }: { onSelect(): void; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Item className={ITEM_CLASS} onSelect={onSelect}>
      {children}
    </DropdownMenu.Item>
  );
}

export function MenuLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Item asChild className={ITEM_CLASS}>
      <Link href={href}>{children}</Link>
    </DropdownMenu.Item>
  );
}

export function MenuCheck({
  isChecked,
  onToggle,
  children,
}: {
  isChecked: boolean;
  onToggle(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <DropdownMenu.CheckboxItem
      className={ITEM_CLASS}
      checked={isChecked}
      onCheckedChange={onToggle}
      onSelect={(event) => event.preventDefault()}
    >
      <Check aria-hidden className={isChecked ? "" : "invisible"} />
      {children}
    </DropdownMenu.CheckboxItem>
  );
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="my-1 border-t" />;
}
