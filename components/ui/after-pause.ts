/**
 * For an effect that asks the server about what is being typed. It returns the effect's clean-up, after which the
 * question is not asked, or its answer is dropped.
 */
export function askAfterPause<Answer>(
  pauseMs: number,
  ask: (superseded: AbortSignal) => Promise<Answer>,
  onAnswer: (answer: Answer) => void,
): () => void {
  const superseded = new AbortController();
  const timer = setTimeout(async () => {
    const answer = await ask(superseded.signal);
    if (!superseded.signal.aborted) onAnswer(answer);
  }, pauseMs);
  return () => {
    clearTimeout(timer);
    superseded.abort();
  };
}
