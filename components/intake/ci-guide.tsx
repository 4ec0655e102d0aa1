"use client";

import { type ReactNode, useState } from "react";
import { RUNNERS, SNIPPETS } from "@/lib/formats/ci-snippets";
import { Callout } from "../ui/callout";
import { CopyButton } from "../ui/copy-button";
import { SelectField } from "../ui/field";
import { Link } from "../ui/link";
import { Code } from "../ui/text";
import { namesAsOptions } from "./repository-choice";

function Snippet({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <figure aria-label={title} className="rounded-lg border bg-panel">
      <figcaption className="flex min-h-10 items-center justify-between gap-3 border-b py-1 pr-1 pl-3">
        {title}
        <CopyButton variant="quiet" text={text} />
      </figcaption>
      <pre className="wrap-anywhere whitespace-pre-wrap p-3 font-mono text-xs leading-5">{text}</pre>
    </figure>
  );
}

interface CiGuideProps {
  base: string;
  server: string;
  repositories: string[];
  usualRunner?: string;
  canMakeToken: boolean;
}

export function CiGuide({ base, server, repositories, usualRunner = "", canMakeToken }: CiGuideProps): ReactNode {
  const [runner, setRunner] = useState((usualRunner in RUNNERS ? usualRunner : "Vitest") as keyof typeof RUNNERS);
  const [service, setService] = useState<keyof typeof SNIPPETS>("GitHub or Gitea Actions");
  const [repository, setRepository] = useState(repositories[0] ?? "");
  const { command, reports } = RUNNERS[runner];
  return (
    <div className="space-y-3">
      <p className="text-muted">
        {canMakeToken ? (
          <Link className="link" href={`${base}/settings/tokens`}>
            Create a token
          </Link>
        ) : (
          "Ask an admin for a token"
        )}{" "}
        with the <Code>upload</Code> scope, and keep it in your CI service as the secret <Code>WINNOW_TOKEN</Code>.
      </p>
      <div className="grid grid-cols-2 gap-3 md:grid-cols-3">
        <SelectField
          label="Test runner"
          options={namesAsOptions(Object.keys(RUNNERS))}
          value={runner}
          onChange={({ target }) => setRunner(target.value as typeof runner)}
        />
        <SelectField
          label="CI service"
          options={namesAsOptions(Object.keys(SNIPPETS))}
          value={service}
          onChange={({ target }) => setService(target.value as typeof service)}
        />
        {repositories.length > 0 && (
          <SelectField
            label="For repository"
            options={namesAsOptions(repositories)}
            value={repository}
            onChange={({ target }) => setRepository(target.value)}
          />
        )}
      </div>
      <Snippet title="Write a report" text={command} />
      <Snippet title="Send it after the tests" text={SNIPPETS[service]({ server, repository, reports }).join("\n")} />
      {/^https?:\/\/(?:localhost|127\.|\[::1\])/.test(server) && (
        <Callout>
          <p>
            Only this computer can reach {server}. For hosted CI, give Winnow an address with <Code>--public-url</Code>.
          </p>
        </Callout>
      )}
    </div>
  );
}
