import { listActivity } from "../activity/read";
import { listDeliveries } from "../delivery/read";
import { listProposals } from "../proposals/list";

import { table } from "./table";

export const REVIEW_TABLES = {
  proposals: table(listProposals, {
    number: (row) => row.number,
    title: (row) => row.title,
    state: (row) => row.state,
    items: (row) => row.items,
    decided: (row) => row.decided,
    created_by: (row) => row.createdBy,
    updated_at: (row) => row.updatedAt,
  }),
  deliveries: table(listDeliveries, {
    url: (row) => row.url,
    title: (row) => row.title,
    branch: (row) => row.branch,
    state: (row) => row.state,
    event_place: (row) => row.eventPlace,
    updated_at: (row) => row.updatedAt,
  }),
  activity: table(listActivity, {
    at: (row) => row.at,
    actor: (row) => row.actorName,
    actor_type: (row) => row.actorType,
    action: (row) => row.action,
    summary: (row) => row.summary,
    proposal: (row) => row.proposalNumber,
  }),
};
