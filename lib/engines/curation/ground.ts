import { type Protection, protectionOf } from "./protection";
import type { Ground } from "./refusals/rule";
import type { FeatureSnapshot, Snapshot } from "./snapshot";

export type { Ground };

export function groundOf(snapshot: Snapshot): Ground {
  const featureOf = (id: string): FeatureSnapshot => {
    const feature = snapshot.features.get(id);
    if (!feature) throw new Error(`${id} is not in the snapshot.`);
    return feature;
  };
  return {
    logs: snapshot.logs,
    protectionOf: (id): Protection => protectionOf(featureOf(id)),
    planOf(id) {
      const { plan } = featureOf(id);
      if (!plan) throw new Error(`${id} has no readable plan.`);
      return plan.content;
    },
  };
}
