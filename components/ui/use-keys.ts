import { useEffectEvent, useLayoutEffect } from "react";

/** Hears every key from the moment the component is drawn. A plain effect runs later, and would miss a quick one. */
export function useKeyDown(listener: (event: KeyboardEvent) => void): void {
  const onKey = useEffectEvent(listener);
  useLayoutEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}

/** Single-key shortcuts. They keep quiet while someone types, or while a dialog or menu is open. */
export function useKeys(bindings: Record<string, () => void>): void {
  useKeyDown((event) => {
    const isTyping =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
    const isCovered = document.querySelector("[role=dialog], [role=menu]") !== null;
    if (isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(bindings, event.key))
      return;
    event.preventDefault();
    bindings[event.key]?.();
  });
}
