"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button, type ButtonProps } from "./button";

export function CopyButton({ text, ...button }: { text: string } & ButtonProps): ReactNode {
  const [copied, setCopied] = useState<string | null>(null);
  const [canCopy, setCanCopy] = useState(true);
  // Browsers offer the clipboard only to pages on HTTPS or localhost.
  useEffect(() => setCanCopy(window.isSecureContext), []);
  if (!canCopy) return null;
  return (
    <Button {...button} onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}>
      {copied === text ? <Check /> : <Copy />} {copied === text ? "Copied" : "Copy"}
    </Button>
  );
}
