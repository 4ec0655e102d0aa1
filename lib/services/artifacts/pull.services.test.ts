import { afterAll } from "vitest";
import { artifactPullContract } from "@/testing/artifact-pull-contract";
import { startGitHubDouble } from "@/testing/github-double";
import { openApiInspector } from "@/testing/github-double/openapi";
import { installationForFile } from "@/testing/installation-for-file";

const github = await startGitHubDouble({ inspect: await openApiInspector() });
// This fails if any request or reply departed from GitHub's description.
afterAll(() => github.stop());

artifactPullContract(await installationForFile(), github);
