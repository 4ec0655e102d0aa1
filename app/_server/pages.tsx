import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Page } from "@/components/ui/page";
import { isWaiting } from "@/lib/services/access/waiting";
import { WANTED_PAGE_HEADER, wantedPage } from "@/lib/services/access/wanted-page";
import type { WorkspaceContext } from "@/lib/services/context";
import { isServiceError } from "@/lib/services/errors";
import { readTableQuery, type SearchParams, type TableQuery } from "@/lib/services/table";
import { userContext, workspaceContext } from "./context";

/** The address of a page that leads on to the one now wanted. */
async function thenBackHere(path: string): Promise<string> {
  const next = wantedPage((await headers()).get(WANTED_PAGE_HEADER));
  return next === "/" ? path : `${path}?${new URLSearchParams({ next })}`;
}

/** Turns a service's refusal into what a page should do about it. */
export async function guardedPage(render: () => Promise<ReactNode>): Promise<ReactNode> {
  try {
    return await render();
  } catch (error) {
    if (!isServiceError(error)) throw error;
    if (error.code === "unauthenticated") redirect(await thenBackHere("/sign-in"));
    if (error.code === "not_found" && (await isWaiting(await userContext()))) redirect(await thenBackHere("/"));
    if (error.code === "not_found") notFound();
    return (
      <Page title="This page is not available">
        <Callout tone="warn">{error.message}</Callout>
      </Page>
    );
  }
}

interface PageProps<Params> {
  params: Promise<Params & { slug: string }>;
  searchParams: Promise<SearchParams>;
}

export interface WorkspacePage<Params> {
  ctx: WorkspaceContext;
  slug: string;
  /** The path of the workspace's overview, which its other pages are under. */
  base: string;
  params: Params;
  searchParams: SearchParams;
  query: TableQuery;
}

export function workspacePage<Params = object>(
  render: (page: WorkspacePage<Params>) => Promise<ReactNode>,
): (props: PageProps<Params>) => Promise<ReactNode> {
  return (props) =>
    guardedPage(async () => {
      const [params, searchParams] = [await props.params, await props.searchParams];
      const ctx = await workspaceContext(params.slug);
      const { slug } = ctx.workspace;
      return render({ ctx, slug, base: `/w/${slug}`, params, searchParams, query: readTableQuery(searchParams) });
    });
}
