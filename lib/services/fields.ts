import { posix } from "node:path";
import { z } from "zod";
import { ROLES } from "@/lib/engines/review/permissions";

const STORABLE = /^[^\0\p{Surrogate}]*$/u;

export const textField = (what: string, longest: number) =>
  z
    .string()
    .trim()
    .max(longest, `${what} can have at most ${longest.toLocaleString("en")} characters.`)
    .regex(STORABLE, `${what} has a character that cannot be stored.`);

export const lineField = (what: string, longest = 100) =>
  textField(what, longest)
    .min(1, `${what} is needed.`)
    .regex(/^\P{Cc}*$/u, `${what} must be one line.`);

export const repositoryPath = (what: string) =>
  lineField(what, 500)
    .transform((path) => posix.normalize(path))
    .refine((path) => !/^\/|(?:^|\/)\.(?:\.|git)(?:\/|$)/i.test(path), `${what} must be inside the repository.`);

export const emailField = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[^\s@<>\p{Cc}]{1,100}@[^\s@<>\p{Cc}]{1,150}$/u, "That is not an email address.");

export const roleField = z.enum(ROLES, "Choose viewer, reviewer or admin.");

/** For a key from a URL: anything that could not be one finds nothing, instead of upsetting the database. */
export const asKey = (text: string): string => (STORABLE.test(text) ? text : "");
export const asNumber = (value: string | number): number => (/^\d{1,9}$/.test(String(value)) ? Number(value) : -1);
