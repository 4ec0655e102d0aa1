import type { ReactNode } from "react";
import type { TestRef } from "@/lib/formats/ids";
import { NameLink } from "../ui/text";

export function TestLink({ base, test }: { base: string; test: TestRef }): ReactNode {
  return (
    <NameLink href={`${base}/tests/${test.feature}/${test.testId}`} className="font-mono text-xs">
      {test.testId}
    </NameLink>
  );
}

export function FeatureLink({ base, id }: { base: string; id: string }): ReactNode {
  return (
    <NameLink href={`${base}/features/${id}`} className="whitespace-nowrap font-normal text-muted text-xs tabular-nums">
      {id}
    </NameLink>
  );
}
