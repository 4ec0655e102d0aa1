import {
  Activity,
  Ban,
  BookOpenText,
  CirclePlay,
  FlaskConical,
  GitPullRequest,
  Inbox,
  LayoutGrid,
  ListChecks,
  type LucideIcon,
  Repeat,
  ScrollText,
  SearchCheck,
  Settings,
  ShieldCheck,
  Waypoints,
} from "lucide-react";
import type { Pulse } from "@/lib/services/workspaces/pulse";

export interface NavigationPage {
  group: string;
  label: string;
  /** Under the workspace. */
  path: string;
  icon: LucideIcon;
  count?: keyof Pulse["counts"];
  /** Any one of these. */
  needs?: ("hasSpecs" | "hasCode")[];
}

const PAGES: NavigationPage[] = [
  { group: "", label: "Overview", path: "", icon: LayoutGrid },
  { group: "Suite", label: "Tests", path: "/tests", icon: FlaskConical },
  { group: "Suite", label: "Features", path: "/features", icon: BookOpenText, needs: ["hasSpecs"] },
  { group: "Suite", label: "Runs", path: "/runs", icon: CirclePlay },
  { group: "Suite", label: "Flaky", path: "/flaky", icon: Repeat },
  { group: "Suite", label: "Co-failures", path: "/co-failures/clusters", icon: Waypoints },
  {
    group: "Review",
    label: "Candidates",
    path: "/candidates",
    icon: Inbox,
    count: "candidates",
    needs: ["hasSpecs", "hasCode"],
  },
  { group: "Review", label: "Refused", path: "/refused", icon: Ban, count: "refused", needs: ["hasSpecs", "hasCode"] },
  { group: "Review", label: "Proposals", path: "/proposals", icon: ListChecks, count: "proposals" },
  { group: "Review", label: "Deliveries", path: "/deliveries", icon: GitPullRequest, count: "deliveries" },
  { group: "Check", label: "Audits", path: "/audits", icon: SearchCheck, needs: ["hasCode"] },
  { group: "Check", label: "Verifications", path: "/verifications", icon: ShieldCheck, needs: ["hasCode"] },
  { group: "Record", label: "Ledger", path: "/ledger", icon: ScrollText },
  { group: "Record", label: "Activity", path: "/activity", icon: Activity },
  { group: "Record", label: "Settings", path: "/settings", icon: Settings },
];

type Form = Pick<NavigationPage, "label" | "path" | "needs">;

const FORMS: Form[] = [
  { label: "Start a pass", path: "/proposals/new", needs: ["hasSpecs"] },
  { label: "New harness plan", path: "/proposals/new/harness", needs: ["hasCode"] },
  { label: "Check a task plan", path: "/proposals/new/task-plan", needs: ["hasCode"] },
  { label: "New audit", path: "/audits/new", needs: ["hasCode"] },
  { label: "New verification", path: "/verifications/new", needs: ["hasCode"] },
];

/** Pages that the sidebar does not list, each with the name of the one that it is under. */
const INNER_PAGES: (Form & { under: string })[] = [
  { label: "Problems", under: "Overview", path: "/problems" },
  { label: "Unmatched tests", under: "Tests", path: "/tests/results/unmatched", needs: ["hasCode"] },
  { label: "Add results", under: "Runs", path: "/runs/add" },
  { label: "Import history", under: "Runs", path: "/runs/import" },
  { label: "Broken tests", under: "Flaky", path: "/flaky/broken" },
  { label: "Quarantine", under: "Flaky", path: "/flaky/quarantine" },
  { label: "Diagnoses", under: "Flaky", path: "/diagnoses", needs: ["hasCode"] },
  { label: "Gotchas", under: "Proposals", path: "/proposals/gotchas", needs: ["hasCode"] },
  ...["Members", "Tokens", "Notifications", "Commands", "Agents", "Configuration"].map((label) => ({
    label,
    under: "Settings",
    path: `/settings/${label.toLowerCase()}`,
  })),
];

export const iconOf = (label: string): LucideIcon => PAGES.find((page) => page.label === label)?.icon ?? LayoutGrid;

/** A workspace never sees a page that its repositories cannot fill. */
const fitting = <Page extends Form>(pages: Page[], pulse: Pulse | null): Page[] =>
  pages.filter(({ needs }) => !needs || needs.some((need) => pulse?.[need]));

export const pagesFor = (pulse: Pulse | null): NavigationPage[] => fitting(PAGES, pulse);
export const innerPagesFor = (pulse: Pulse | null): typeof INNER_PAGES => fitting(INNER_PAGES, pulse);
export const formsFor = (pulse: Pulse | null): Form[] => fitting(FORMS, pulse);
