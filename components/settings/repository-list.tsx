import type { ReactNode } from "react";
import { shortCommit } from "@/lib/formats/ids";
import type { RepositoryView } from "@/lib/services/workspaces/change-repositories";
import { Badge } from "../ui/badge";
import { Callout } from "../ui/callout";
import { Row, Rows } from "../ui/section";
import { Aside, Code, NameLink } from "../ui/text";
import { FORGES } from "./forges";

const CREDENTIALS = {
  token: "with a token",
  app: "with a GitHub App",
  unreadable: "with a credential that cannot be decrypted",
};

function RepositoryRow({ repository }: { repository: RepositoryView }): ReactNode {
  const { role, name, url, forge, credential, defaultBranch, canPush, scannedCommit, fetchError } = repository;
  return (
    <Row
      end={
        <>
          {!canPush && <Badge tone="warn">Cannot push</Badge>}
          <Badge tone={fetchError ? "bad" : scannedCommit ? "good" : "neutral"}>
            {fetchError ? "Unreachable" : scannedCommit ? "Readable" : "Not scanned yet"}
          </Badge>
        </>
      }
    >
      <span className="mr-1 font-medium">{url ? <NameLink href={url}>{name}</NameLink> : name}</span>{" "}
      <Badge>{role}</Badge>
      <Aside>
        <Code>
          {defaultBranch}
          {scannedCommit && ` at ${shortCommit(scannedCommit)}`}
        </Code>
        {forge !== "local" &&
          ` · ${FORGES[forge]}, ${credential ? CREDENTIALS[credential.kind] : "with no credential"}`}
      </Aside>
      {fetchError && <p className="mt-1 text-bad">{fetchError}</p>}
    </Row>
  );
}

function ForgeNote({ target: { role, name, url, credential } }: { target: RepositoryView }): ReactNode {
  const schemas =
    role === "specs" &&
    "Events carry their true URLs, which Specfuse's own schemas reject: those accept github.com only.";
  if (url && credential)
    return (
      <Callout title={`Winnow opens pull requests on ${new URL(url).host}`}>
        Merge them there. {!url.startsWith("https://github.com/") && schemas}
      </Callout>
    );
  return (
    <Callout title="This workspace uses Winnow's local forge">
      {url && `Without a credential for ${name}, Winnow cannot open pull requests or label issues on its forge. `}
      Pull requests, labels and comments are kept and shown here. {schemas}
    </Callout>
  );
}

export function RepositoryList({ repositories }: { repositories: RepositoryView[] }): ReactNode {
  const target = repositories.find(({ role }) => role !== "orchestration");
  return (
    <>
      <Rows>
        {repositories.map((repository) => (
          <RepositoryRow key={`${repository.role} ${repository.location ?? repository.name}`} repository={repository} />
        ))}
      </Rows>
      {target && <ForgeNote target={target} />}
    </>
  );
}
