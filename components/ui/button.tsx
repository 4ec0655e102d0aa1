import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "./link";
import { Spinner } from "./spinner";

const VARIANTS = {
  primary: "border-transparent bg-accent-solid text-on-accent hover:brightness-110",
  secondary: "border-edge bg-page hover:bg-hover",
  quiet: "border-transparent text-muted hover:bg-hover hover:text-ink max-sm:in-[header]:border-edge",
  danger: "border-edge bg-page text-bad hover:bg-bad-soft",
};

export type ButtonVariant = keyof typeof VARIANTS;

export function buttonClass(variant: ButtonVariant = "secondary", className?: string): string {
  return clsx(
    "inline-flex min-h-8 shrink-0 items-center justify-center gap-1.5 rounded-md border px-2.5 py-1 font-medium transition-colors",
    "disabled:pointer-events-none disabled:opacity-50 [&>svg]:size-3.5 [&>svg]:shrink-0",
    VARIANTS[variant],
    className,
  );
}

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: ButtonVariant;
  isBusy?: boolean;
}

export function Button({ variant, isBusy, className, children, disabled, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" disabled={disabled || isBusy} className={buttonClass(variant, className)} {...props}>
      {isBusy && <Spinner />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  className,
  ...props
}: ComponentProps<typeof Link> & { variant?: ButtonVariant }): ReactNode {
  return <Link className={buttonClass(variant, className)} {...props} />;
}
