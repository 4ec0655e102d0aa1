import { useEffect, useRef, useState } from "react";
import { UNREACHABLE } from "../ui/use-action";

export interface Progress {
  sent: number;
  total: number;
}

export interface Uploader {
  /** Gives null if it was refused or cancelled. */
  send<Reply>(path: string, fields: Record<string, string>, files: File[]): Promise<Reply | null>;
  cancel(): void;
  progress: Progress | null;
  problem: string | null;
}

const TOO_LARGE = "A proxy in front of Winnow refused a request of this size. Raise its limit, or gzip the files.";
const UNSENT = "The files could not be sent. Check the connection, and choose files instead of a folder.";

/** With XMLHttpRequest, since fetch does not say how much it has sent. */
export function useUpload(): Uploader {
  const current = useRef<XMLHttpRequest | null>(null);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(() => () => current.current?.abort(), []);

  function send<Reply>(path: string, fields: Record<string, string>, files: File[]): Promise<Reply | null> {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) form.append(name, value);
    for (const file of files) form.append("file", file);
    const request = new XMLHttpRequest();
    current.current = request;
    setProblem(null);
    setProgress({ sent: 0, total: files.reduce((bytes, { size }) => bytes + size, 1) });

    return new Promise((resolve) => {
      let isSent = false;
      const finish = (reply: Reply | null, cause: string | null = null): void => {
        setProgress(null);
        setProblem(cause);
        resolve(reply);
      };
      request.upload.onprogress = ({ loaded, total }) => setProgress({ sent: loaded, total });
      request.upload.onload = () => {
        isSent = true;
      };
      request.onload = () => {
        const { status, response } = request;
        if (status === 200 && response) finish(response);
        else finish(null, response?.error?.message ?? (status === 413 ? TOO_LARGE : UNREACHABLE.message));
      };
      request.onerror = () => finish(null, isSent ? UNREACHABLE.message : UNSENT);
      request.onabort = () =>
        finish(
          null,
          `Cancelled. ${isSent ? "If Winnow had already finished, all of it is stored." : "Nothing was stored."}`,
        );
      request.open("POST", path);
      request.responseType = "json";
      request.send(form);
    });
  }
  return { send, cancel: () => current.current?.abort(), progress, problem };
}
