/** Why a test can be flaky: the plain words, and what they mean. */
export const CAUSES = {
  "async-wait": ["Does not wait properly", "It sleeps or times out where it should wait for something to happen."],
  concurrency: ["Races with other work", "It shares a file, a port or other state with something that runs meanwhile."],
  "order-dep": ["Depends on test order", "Another test leaves state that it needs, or that breaks it."],
  external: ["Relies on an outside service", "The network, a database or a third party is not always there."],
  "non-determinism": ["Depends on chance or the clock", "Random values, the time, or an order that nothing promises."],
  "orphan-code": ["Tests code that is gone", "It refers to something that was removed, or that nothing uses."],
  "fragile-locator": ["Fragile locator", "It finds an element by something that changes or is not unique."],
  other: ["Something else", "Say what in the note."],
} as const satisfies Record<string, [label: string, meaning: string]>;

export type Cause = keyof typeof CAUSES;
export const CAUSE_NAMES = Object.keys(CAUSES) as [Cause, ...Cause[]];
export const causeLabel = (cause: Cause): string => CAUSES[cause][0];
