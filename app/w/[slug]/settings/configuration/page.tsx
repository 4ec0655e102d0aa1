import { clsx } from "clsx";
import type { Metadata } from "next";
import { workspacePage } from "@/app/_server/pages";
import { Bands } from "@/components/settings/bands";
import { SettingsPage } from "@/components/settings/settings-page";
import { ActionButton } from "@/components/ui/action-button";
import { ActionForm } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Row, Rows } from "@/components/ui/section";
import { Aside, Code } from "@/components/ui/text";
import type { Layer } from "@/lib/engines/config/resolve";
import { denial } from "@/lib/engines/review/permissions";
import { settingText } from "@/lib/formats/config";
import { CONFIG_FILE, ORC_CONFIG_FILE } from "@/lib/formats/paths";
import { viewBands } from "@/lib/services/config/bands";
import { listConfigProblems, listSettings } from "@/lib/services/config/settings";
import { setSettingAction, unsetSettingAction } from "../actions";

export const metadata: Metadata = { title: "Configuration" };

const LAYERS: Record<Layer, string> = {
  default: "Default",
  orc: ORC_CONFIG_FILE,
  repository: CONFIG_FILE,
  workspace: "Workspace",
  run: "This run",
};

export default workspacePage(async ({ ctx, slug, base }) => {
  const denied = denial(ctx.grant, "configure");
  const [problems, bands] = [await listConfigProblems(ctx), await viewBands(ctx)];
  return (
    <SettingsPage base={base} tab="Configuration">
      <p className="text-muted">
        Each value comes from the last layer that sets it: the default, an ORC project's file,{" "}
        <Code>{CONFIG_FILE}</Code> in a repository, then this workspace. {denied}
      </p>
      {problems.length > 0 && (
        <Callout tone="warn" title="Passed over in the repositories' files">
          {problems.map(({ file, line, message }) => (
            <p key={`${file} ${line} ${message}`}>
              <Code>{`${file}:${line}`}</Code> {message}
            </p>
          ))}
        </Callout>
      )}
      <Rows>
        {listSettings(ctx).map(({ key, value, layer, description, allowed }) => {
          const isLong = Array.isArray(value) || key.endsWith("_paths");
          const editor = (
            <div className="flex max-w-sm items-start gap-1">
              {layer === "workspace" && (
                <ActionButton
                  variant="quiet"
                  reportsInDialog
                  aria-label={`Reset ${key}`}
                  action={unsetSettingAction.bind(null, slug, key)}
                >
                  Reset
                </ActionButton>
              )}
              <ActionForm
                key={`${layer} ${settingText(value)}`}
                isInline
                variant="secondary"
                submit="Save"
                action={setSettingAction.bind(null, slug, key)}
              >
                <input
                  name="value"
                  aria-label={key}
                  defaultValue={settingText(value)}
                  autoComplete="off"
                  className={clsx("control tabular-nums", isLong ? "w-56 min-w-0" : "w-24")}
                />
              </ActionForm>
            </div>
          );
          return (
            <Row key={key} end={denied ? <Code>{settingText(value)}</Code> : editor}>
              <span className="mr-1 font-medium font-mono text-xs">{key}</span>{" "}
              <Badge tone={layer === "default" ? "neutral" : "accent"}>{LAYERS[layer]}</Badge>
              <Aside>
                {description} Takes {allowed}.
              </Aside>
            </Row>
          );
        })}
      </Rows>
      <Bands table={bands} base={base} />
    </SettingsPage>
  );
});
