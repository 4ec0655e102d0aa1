export interface Random {
  /** A whole number from 0 up to, and not including, the limit. */
  below(limit: number): number;
  chance(probability: number): boolean;
  pick<T>(options: readonly T[]): T;
}

/** The Park–Miller generator: the same seed gives the same workload on every machine. */
export function seededRandom(seed: number): Random {
  const modulus = 2_147_483_647;
  let state = ((seed + 1) * 2_654_435) % modulus;
  const next = (): number => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
  const below = (limit: number): number => Math.floor(next() * limit);
  return {
    below,
    chance: (probability) => next() < probability,
    pick: <T>(options: readonly T[]): T => options[below(options.length)] as T,
  };
}
