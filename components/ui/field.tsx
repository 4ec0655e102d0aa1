import { clsx } from "clsx";
import { type ComponentProps, type ReactNode, useId } from "react";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  className?: string;
}

function Field({
  label,
  hint,
  className,
  children,
}: FieldProps & { children(control: { id: string; "aria-describedby"?: string }): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className={clsx("flex flex-col gap-1", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({ label, hint, className, ...input }: FieldProps & ComponentProps<"input">): ReactNode {
  return (
    <Field {...{ label, hint, className }}>
      {(control) => <input className="control w-full read-only:bg-panel" {...control} {...input} />}
    </Field>
  );
}

export function TextArea({ label, hint, className, ...input }: FieldProps & ComponentProps<"textarea">): ReactNode {
  return (
    <Field {...{ label, hint, className }}>
      {(control) => <textarea rows={2} className="control field-sizing-content w-full" {...control} {...input} />}
    </Field>
  );
}

export function Options({ of }: { of: Record<string, string> }): ReactNode {
  return Object.entries(of).map(([value, text]) => (
    <option key={value} value={value}>
      {text}
    </option>
  ));
}

export function SelectField({
  label,
  hint,
  className,
  options,
  ...input
}: FieldProps & ComponentProps<"select"> & { options: Record<string, string> }): ReactNode {
  return (
    <Field {...{ label, hint, className }}>
      {(control) => (
        <select className="control w-full" {...control} {...input}>
          <Options of={options} />
        </select>
      )}
    </Field>
  );
}

/** A checkbox or radio button with its label. */
export function Choice({
  label,
  hint,
  ...input
}: { label: ReactNode; hint?: ReactNode } & ComponentProps<"input">): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2 py-0.5">
      <input className="mt-0.5 size-4 shrink-0" {...input} />
      <span className="wrap-anywhere min-w-0">
        {label}
        {hint && <span className="block text-muted text-xs">{hint}</span>}
      </span>
    </label>
  );
}

export function Fieldset({ legend, children }: { legend: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="min-w-0 space-y-1">
      <legend className="mb-1 font-medium">{legend}</legend>
      {children}
    </fieldset>
  );
}
