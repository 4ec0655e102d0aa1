"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";

export default function NotFound(): ReactNode {
  const { slug } = useParams<{ slug: string }>();
  return (
    <Page title="Nothing here" lead="It does not exist, or the latest scan no longer finds it.">
      <ButtonLink href={`/w/${slug}`}>Go to the overview</ButtonLink>
    </Page>
  );
}
