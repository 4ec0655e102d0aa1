import { describeCheckout } from "@/lib/services/intake/local-files";
import { detectService } from "./ci-services";

const stated = (details: object): Record<string, string> =>
  Object.fromEntries(Object.entries(details).filter(([, value]) => value));

/** Flags outrank the CI service, which outranks git. */
export async function detectRun(flags: object): Promise<{ details: Record<string, string>; serviceName?: string }> {
  const service = detectService(process.env);
  const details = { ...stated(await describeCheckout()), ...stated(service?.details ?? {}), ...flags };
  return { details, serviceName: service?.name };
}
