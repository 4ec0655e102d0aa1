"use client";

import { Check, ChevronsUpDown, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { WorkspaceLink } from "@/lib/services/workspaces/enter";
import { Badge } from "../ui/badge";
import { Menu, MenuLink, MenuSeparator } from "../ui/menu";
import { Logo } from "./logo";

export interface WorkspaceMenuProps {
  current: WorkspaceLink;
  workspaces: WorkspaceLink[];
  canConnect: boolean;
}

export function WorkspaceMenu({ current, workspaces, canConnect }: WorkspaceMenuProps): ReactNode {
  const trigger = (
    <button type="button" className="flex min-w-0 flex-1 items-center gap-2 rounded-md p-1.5 text-left hover:bg-hover">
      <Logo />
      <span className="truncate font-semibold">{current.name}</span>
      {current.isDemo && <Badge tone="warn">Demo</Badge>}
      <ChevronsUpDown aria-hidden className="size-3.5 shrink-0 text-muted md:ml-auto" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {workspaces.map(({ slug, name, isDemo }) => (
        <MenuLink key={slug} href={`/w/${slug}`}>
          <Check aria-hidden className={slug === current.slug ? "" : "invisible"} /> {name}{" "}
          {isDemo && <Badge tone="warn">Demo</Badge>}
        </MenuLink>
      ))}
      {canConnect && (
        <>
          <MenuSeparator />
          <MenuLink href="/connect">
            <Plus /> Connect a workspace
          </MenuLink>
        </>
      )}
    </Menu>
  );
}
