import type { Metadata } from "next";
import type { ReactNode } from "react";
import { workspacePage } from "@/app/_server/pages";
import { Bands } from "@/components/settings/bands";
import { SettingEditor } from "@/components/settings/setting-editor";
import { SETTING_NAMES } from "@/components/settings/setting-names";
import { SettingsPage } from "@/components/settings/settings-page";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { Row, Rows, Section } from "@/components/ui/section";
import { Aside, Code } from "@/components/ui/text";
import { groupBy } from "@/lib/engines/collections";
import type { Layer } from "@/lib/engines/config/resolve";
import { denial } from "@/lib/engines/review/permissions";
import { choicesOf, settingText } from "@/lib/formats/config";
import { CONFIG_FILE, ORC_CONFIG_FILE } from "@/lib/formats/paths";
import { viewBands } from "@/lib/services/config/bands";
import type { SettingView } from "@/lib/services/config/describe";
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

const ORDER = Object.keys(SETTING_NAMES);

function Setting({ slug, setting, canEdit }: { slug: string; setting: SettingView; canEdit: boolean }): ReactNode {
  const { key, value, layer, description, allowed } = setting;
  const [[, label], text, choices] = [SETTING_NAMES[key], settingText(value), choicesOf(key)];
  const editor = (
    <SettingEditor
      key={`${layer} ${text}`}
      label={`${label} (${key})`}
      value={text}
      choices={choices}
      isLong={Array.isArray(value) || key.endsWith("_paths")}
      save={setSettingAction.bind(null, slug, key)}
      reset={layer === "workspace" ? unsetSettingAction.bind(null, slug, key) : undefined}
    />
  );
  return (
    <Row end={canEdit ? editor : <Code>{text}</Code>}>
      <p className="flex flex-wrap items-baseline gap-x-2">
        <span className="font-medium">{label}</span>
        <span className="font-mono text-muted text-xs">{key}</span>
        <Badge tone={layer === "default" ? "neutral" : "accent"}>{LAYERS[layer]}</Badge>
      </p>
      <Aside>
        {description} {choices.length === 0 && `Takes ${allowed}.`}
      </Aside>
    </Row>
  );
}

export default workspacePage(async ({ ctx, slug, base }) => {
  const denied = denial(ctx.grant, "configure");
  const [problems, bands] = [await listConfigProblems(ctx), await viewBands(ctx)];
  const settings = listSettings(ctx).toSorted((a, b) => ORDER.indexOf(a.key) - ORDER.indexOf(b.key));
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
      {[...groupBy(settings, ({ key }) => SETTING_NAMES[key][0])].map(([group, members]) => (
        <Section key={group} title={group}>
          <Rows>
            {members.map((setting) => (
              <Setting key={setting.key} slug={slug} setting={setting} canEdit={!denied} />
            ))}
          </Rows>
        </Section>
      ))}
      <Bands table={bands} base={base} />
    </SettingsPage>
  );
});
