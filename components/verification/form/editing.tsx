import { Plus, Trash2 } from "lucide-react";
import { type ChangeEvent, Fragment, type ReactNode } from "react";
import { Button } from "../../ui/button";

export interface Editing<Value> {
  value: Value;
  onChange(value: Value): void;
}

type TextKey<Value> = { [Key in keyof Value]: Value[Key] extends string | null ? Key : never }[keyof Value];

interface Bound {
  value: string;
  onChange(event: ChangeEvent<{ value: string }>): void;
}

export const CODE_FIELD = "[&_.control]:font-mono [&_.control]:text-xs [&_.control]:leading-5";

/** Gives the props that tie a control to one of the value's texts. */
export const binder =
  <Value,>({ value, onChange }: Editing<Value>) =>
  (key: TextKey<Value>): Bound => ({
    value: (value[key] as string | null) ?? "",
    onChange: ({ target }) => onChange({ ...value, [key]: target.value }),
  });

interface ListProps<Item> extends Editing<Item[]> {
  noun: string;
  fresh: Item;
  fewest?: number;
  /** Beside the button that adds one. */
  more?: ReactNode;
  children(item: Editing<Item> & { name: string; remove: ReactNode }): ReactNode;
}

export function List<Item>({ noun, fresh, fewest = 0, more, value, onChange, children }: ListProps<Item>): ReactNode {
  const rows = value.map((item, index) => {
    const name = `${noun} ${index + 1}`;
    const remove = value.length > fewest && (
      <Button variant="quiet" aria-label={`Remove ${name}`} onClick={() => onChange(value.toSpliced(index, 1))}>
        <Trash2 />
      </Button>
    );
    const change = (changed: Item): void => onChange(value.with(index, changed));
    return <Fragment key={name}>{children({ name, remove, value: item, onChange: change })}</Fragment>;
  });
  return (
    <div className="space-y-3 supports-[field-sizing:content]:[&_textarea]:resize-none">
      {rows}
      <div className="flex flex-wrap gap-2">
        <Button onClick={() => onChange([...value, fresh])}>
          <Plus /> Add a {noun.toLowerCase()}
        </Button>
        {more}
      </div>
    </div>
  );
}
