/** Next adds its announcer once a page is hydrated. Other documents have nothing to wait for. */
const isListening = () => !self.__next_f || document.querySelector("next-route-announcer") !== null;

/** Makes `goto` and `reload` wait until the page hears keys and input, which a busy machine delays past its load event. */
export function awaitingScripts(page) {
  for (const method of ["goto", "reload"]) {
    const navigate = page[method].bind(page);
    page[method] = async (...args) => {
      const response = await navigate(...args);
      await page.waitForFunction(isListening, null, { polling: 20 });
      return response;
    };
  }
  return page;
}

/** Presses a key in the very instant that an element appears. */
export function pressOnceDrawn(page, selector, key) {
  return page.evaluate(
    ([selector, key]) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      });
      observer.observe(document.body, { childList: true, subtree: true });
    },
    [selector, key],
  );
}
