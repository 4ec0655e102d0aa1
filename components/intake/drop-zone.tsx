import { clsx } from "clsx";
import { Upload } from "lucide-react";
import { type ComponentProps, type DragEvent, type ReactNode, useState } from "react";

interface DropZoneProps extends Pick<ComponentProps<"input">, "multiple" | "disabled"> {
  label: string;
  hint: string;
  onFiles(files: File[]): void;
}

export function DropZone({ label, hint, onFiles, ...input }: DropZoneProps): ReactNode {
  const [isOver, setOver] = useState(false);
  const take = (files: FileList | null): void => {
    if (files?.length && !input.disabled) onFiles([...files]);
  };
  // Otherwise the browser would open the file in place of the page.
  const claim = (event: DragEvent, isNowOver: boolean): void => {
    event.preventDefault();
    setOver(isNowOver);
  };
  return (
    <label
      onDragOver={(event) => claim(event, true)}
      onDragLeave={(event) => claim(event, false)}
      onDrop={(event) => {
        claim(event, false);
        take(event.dataTransfer.files);
      }}
      className={clsx(
        "relative flex cursor-pointer flex-col items-center gap-1 rounded-lg border border-dashed px-4 py-8 text-center transition-colors",
        "outline-accent outline-offset-2 has-disabled:cursor-default has-focus-visible:outline-2",
        isOver ? "border-accent bg-accent-soft" : "border-edge bg-panel hover:bg-hover",
      )}
    >
      <Upload aria-hidden className="mb-1 size-4 text-muted" />
      <span className="wrap-anywhere font-medium">{label}</span>
      <span className="text-muted text-xs">{hint}</span>
      <input
        {...input}
        type="file"
        className="sr-only"
        onChange={({ target }) => {
          take(target.files);
          // So that the same file can be chosen again.
          target.value = "";
        }}
      />
    </label>
  );
}
