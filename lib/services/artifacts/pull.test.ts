import { afterAll } from "vitest";
import { artifactPullContract } from "@/testing/artifact-pull-contract";
import { startGitHubDouble } from "@/testing/github-double";

import { installationForFile } from "@/testing/installation-for-file";

const github = await startGitHubDouble();
// This fails if the credential followed a redirect.
afterAll(() => github.stop());

artifactPullContract(await installationForFile(), github);
