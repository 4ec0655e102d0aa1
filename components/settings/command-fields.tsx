import type { ReactNode } from "react";
import type { CommandSettings } from "@/lib/services/commands/settings";
import type { SuggestedSettings } from "@/lib/services/commands/suggest";
import { Choice, TextArea, TextField } from "../ui/field";

export const CODE = { autoComplete: "off", autoCapitalize: "off", spellCheck: false };
const CONTAINER = "docker run --rm -i --init -v {root}:{root} -v {cache}:{cache} -w {cwd} {variables} node:20";
export const MONO = "[&_.control]:font-mono [&_.control]:text-xs";

interface CommandFieldsProps {
  settings: CommandSettings;
  suggested: SuggestedSettings;
  isOwner: boolean;
}

export function CommandFields({ settings, suggested, isOwner }: CommandFieldsProps): ReactNode {
  const ownersAlone = isOwner ? "" : " Only the installation's owner can change this.";
  return (
    <>
      <TextArea
        {...CODE}
        className={MONO}
        label="Set-up command"
        name="setUp"
        defaultValue={settings.setUp || suggested.setUp}
        hint={
          suggested.setUp
            ? "Suggested from the repository's files. It is a shell script that runs once in each fresh checkout."
            : "A shell script that runs once in each fresh checkout, such as npm ci. Go, Maven and Gradle need none."
        }
      />
      <TextArea
        {...CODE}
        className={MONO}
        label="Test commands"
        name="testCommand"
        defaultValue={settings.testCommand}
        hint="Optional, one a line: another way to start a test runner, such as uv run pytest. Winnow adds the arguments."
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField
          {...CODE}
          label="Working folder"
          name="folder"
          defaultValue={settings.folder}
          hint="Inside the repository. Leave it empty for the top."
        />
        <TextField
          label="Time limit"
          name="timeLimitMinutes"
          type="number"
          min={1}
          max={240}
          required
          defaultValue={settings.timeLimitMinutes}
          hint="In minutes, for each command."
        />
      </div>
      <TextField
        {...CODE}
        className={MONO}
        label="Allowed variables"
        name="variables"
        defaultValue={[...settings.variables, ...suggested.variables].join(" ")}
        readOnly={!isOwner}
        hint={`${suggested.variables.length > 0 ? "Suggested: those that say where this server's tools and registries are. " : ""}Names from the server's environment, such as NPM_TOKEN. Winnow's own can never be allowed.${ownersAlone}`}
      />
      <TextArea
        {...CODE}
        className={MONO}
        label="Wrapper"
        name="wrapper"
        defaultValue={settings.wrapper}
        readOnly={!isOwner}
        hint={`Optional. It goes before every command, such as ${CONTAINER}.${ownersAlone}`}
      />
      <Choice
        type="checkbox"
        name="keepsCache"
        defaultChecked={settings.keepsCache}
        label="Keep a dependency cache"
        hint="Package managers keep their downloads from one run to the next."
      />
      {isOwner && (
        <Choice
          type="checkbox"
          name="isDelegated"
          defaultChecked={settings.isDelegated}
          label="Let this workspace's admins turn this on and change it"
          hint="All but the variables and the wrapper. They can then run whatever the wrapper allows."
        />
      )}
    </>
  );
}
