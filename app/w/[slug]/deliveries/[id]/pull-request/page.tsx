import { redirect } from "next/navigation";
import { workspacePage } from "@/app/_server/pages";
import { getDelivery } from "@/lib/services/delivery/read";

/** Leads to the pull request on its forge. A local one is reached by its path, since the server's address may have changed. */
export default workspacePage<{ id: string }>(async ({ ctx, base, params }) => {
  const { url, number } = await getDelivery(ctx, params.id);
  const localPath = `${base}/pulls/${number}`;
  redirect(url.endsWith(localPath) ? localPath : url);
});
