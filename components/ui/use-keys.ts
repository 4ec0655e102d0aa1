import { useEffect, useEffectEvent } from "react";

/** Single-key shortcuts. They keep quiet while someone types, or while a dialog or menu is open. */
export function useKeys(bindings: Record<string, () => void>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
    const isCovered = document.querySelector("[role=dialog], [role=menu]") !== null;
    if (isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(bindings, event.key))
      return;
    event.preventDefault();
    bindings[event.key]?.();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
