import type { ReactNode } from "react";
import type { Connection } from "@/lib/services/access/identities";
import { ActionButton } from "../ui/action-button";
import type { ActionResult } from "../ui/use-action";

interface ConnectionsProps {
  of: Connection[];
  connect(provider: string): Promise<ActionResult>;
  disconnect(identityId: string): Promise<ActionResult>;
}

export function Connections({ of, connect, disconnect }: ConnectionsProps): ReactNode {
  return of.map(({ provider, identity }) =>
    identity ? (
      <div key={provider.id} className="flex items-center justify-between gap-3">
        <span className="wrap-anywhere min-w-0">{identity.label}</span>
        <ActionButton
          variant="danger"
          action={disconnect.bind(null, identity.id)}
          confirm={{
            title: `Disconnect ${provider.name}?`,
            consequence:
              "You are signed out wherever you used it, and lose any role that an allow-list gave you for it.",
          }}
        >
          Disconnect
        </ActionButton>
      </div>
    ) : (
      <ActionButton key={provider.id} action={connect.bind(null, provider.id)}>
        Connect {provider.name}
      </ActionButton>
    ),
  );
}
