"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button";

export const OVERLAY_CLASS = "fixed inset-0 z-40 bg-scrim";
export const PANEL_CLASS =
  "fixed top-[10vh] left-1/2 z-50 max-h-[80vh] w-[calc(100vw-1.5rem)] max-w-xl -translate-x-1/2 overflow-y-auto rounded-lg border bg-page shadow-2xl";

interface DialogProps {
  title: string;
  description?: string;
  /** For longer work, such as writing code, which a stray click outside must not throw away. */
  isWide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, description, isWide, onClose, children }: DialogProps): ReactNode {
  // A key can open it, so there may be no trigger for the focus to go back to.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className={OVERLAY_CLASS} />
        <Radix.Content
          className={clsx(
            PANEL_CLASS,
            "space-y-4 p-5 *:nth-last-2:mb-0",
            isWide && "top-[5vh]! max-h-[90vh]! max-w-3xl!",
          )}
          onInteractOutside={(event) => isWide && event.preventDefault()}
          // In a code editor, Escape only leaves the editor.
          onEscapeKeyDown={(event) => (event.target as HTMLElement).isContentEditable && event.preventDefault()}
          onCloseAutoFocus={() => opener?.focus()}
          {...(description ? {} : { "aria-describedby": undefined })}
        >
          <div className="space-y-1 pr-8">
            <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
            {description && <Radix.Description className="text-muted">{description}</Radix.Description>}
          </div>
          {children}
          <Button variant="quiet" aria-label="Close" className="absolute top-3 right-3" onClick={onClose}>
            <X />
          </Button>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogButtons({ onCancel, children }: { onCancel(): void; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap justify-end gap-2">
      <Button onClick={onCancel}>Cancel</Button>
      {children}
    </div>
  );
}
