import { afterAll, describe } from "vitest";
import { everyForgeContract } from "@/testing/forge-contract/every-forge";
import { hostedForgeContract } from "@/testing/forge-contract/hosted-forges";
import { localSubject } from "@/testing/forge-contract/local-subject";
import { hostedSubject } from "@/testing/forge-contract/subject";
import { startGitHubDouble } from "@/testing/github-double";
import { installationForFile } from "@/testing/installation-for-file";

const winnow = await installationForFile();
const github = await startGitHubDouble();
afterAll(() => github.stop());

describe("the local forge", () => everyForgeContract(() => localSubject(winnow)));

describe("the GitHub double", () => {
  everyForgeContract(() => hostedSubject(github));
  hostedForgeContract(github);
});
