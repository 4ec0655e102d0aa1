import { clsx } from "clsx";
import { type ReactNode, useState } from "react";
import { SelectField, TextArea, TextField } from "../../ui/field";
import { binder, CODE_FIELD, type Editing } from "./editing";
import type { StepDraft } from "./step-draft";

const KINDS = { http: "HTTP request", run: "Command", playwright: "Playwright spec" };
const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

function Saved(step: Editing<StepDraft>): ReactNode {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it shows the request's own notation.
  const hint = "order: id, for ${order}";
  return <TextArea rows={1} label="Save from the reply" placeholder={hint} {...binder(step)("save")} />;
}

function HttpFields(step: Editing<StepDraft>): ReactNode {
  const bind = binder(step);
  const { sends, headers, replyHeaders, replyText, save } = step.value;
  const [hadMore] = useState(sends === "text" || !!(headers + replyHeaders + replyText + save));
  return (
    <>
      <div className={clsx("grid gap-3 sm:grid-cols-[1fr_7rem_1fr]", CODE_FIELD)}>
        <TextArea rows={1} label="Body" {...bind("payload")} />
        <TextField label="Expect status" placeholder="200" {...bind("status")} />
        <TextArea rows={1} label="Expect JSON with" {...bind("replyJson")} />
      </div>
      <details open={hadMore} className="space-y-3">
        <summary className="text-muted">Headers, text and saved values</summary>
        <div className={clsx("grid gap-3 sm:grid-cols-3", CODE_FIELD)}>
          <TextArea rows={1} label="Headers" placeholder="name: value" {...bind("headers")} />
          <SelectField label="Send the body as" options={{ json: "JSON", text: "Text" }} {...bind("sends")} />
          <Saved {...step} />
          <TextArea rows={1} label="Expect headers" placeholder="name: value" {...bind("replyHeaders")} />
          <TextArea rows={1} label="Expect text" {...bind("replyText")} />
        </div>
      </details>
    </>
  );
}

function OutputFields(step: Editing<StepDraft>): ReactNode {
  const bind = binder(step);
  const [hasJson] = useState(!!(step.value.replyJson + step.value.save));
  return (
    <div className={clsx("grid gap-3 sm:grid-cols-[7rem_1fr_1fr]", CODE_FIELD)}>
      <TextField label="Expect exit" placeholder="0" inputMode="numeric" {...bind("exit")} />
      <TextArea rows={1} label="Expect on stdout" {...bind("stdout")} />
      <TextArea rows={1} label="Expect on stderr" {...bind("stderr")} />
      {hasJson && (
        <div className="col-span-full grid gap-3 sm:grid-cols-2">
          <TextArea rows={1} label="Expect JSON with" {...bind("replyJson")} />
          <Saved {...step} />
        </div>
      )}
    </div>
  );
}

export function StepFields({
  name,
  remove,
  ...step
}: Editing<StepDraft> & { name: string; remove: ReactNode }): ReactNode {
  const bind = binder(step);
  const { kind, method } = step.value;
  const methods = Object.fromEntries([...METHODS, method].map((each) => [each, each]));
  const wide = clsx("min-w-40 flex-1", CODE_FIELD);
  return (
    <fieldset aria-label={name} spellCheck={false} className="min-w-0 space-y-3 rounded-md border bg-panel p-3">
      <div className="flex flex-wrap items-end gap-3">
        <SelectField label={name} options={KINDS} {...bind("kind")} />
        {kind === "http" && <SelectField label="Method" options={methods} {...bind("method")} />}
        {kind === "http" && <TextField label="Path" placeholder="/orders" className={wide} {...bind("path")} />}
        {kind === "run" && <TextArea rows={1} label="Command" className={wide} {...bind("command")} />}
        {kind === "playwright" && <TextField label="Spec file" className={wide} {...bind("spec")} />}
        {remove}
      </div>
      {kind === "http" ? <HttpFields {...step} /> : <OutputFields {...step} />}
    </fieldset>
  );
}
