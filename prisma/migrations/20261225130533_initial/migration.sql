-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "passwordHash" TEXT,
    "isOwner" BOOLEAN NOT NULL DEFAULT false,
    "sessionVersion" INTEGER NOT NULL DEFAULT 0,
    "failedSignIns" INTEGER NOT NULL DEFAULT 0,
    "lockedUntil" TIMESTAMPTZ(3),
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignInLink" (
    "tokenHash" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "SignInLink_pkey" PRIMARY KEY ("tokenHash")
);

-- CreateTable
CREATE TABLE "Membership" (
    "workspaceId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" TEXT NOT NULL,

    CONSTRAINT "Membership_pkey" PRIMARY KEY ("workspaceId","userId")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "scopes" TEXT[],
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "InstallationFact" (
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "InstallationFact_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Workspace" (
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "isDemo" BOOLEAN NOT NULL DEFAULT false,
    "overrides" JSONB NOT NULL DEFAULT '{}',
    "fileOverrides" JSONB NOT NULL DEFAULT '{}',
    "proposalsNumbered" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Workspace_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Repository" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "location" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "defaultBranch" TEXT NOT NULL,
    "forge" TEXT NOT NULL DEFAULT 'local',
    "scannedCommit" TEXT,
    "fetchError" TEXT,

    CONSTRAINT "Repository_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Activity" (
    "id" SERIAL NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "actorType" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "proposalNumber" INTEGER,
    "detail" JSONB,
    "onceKey" TEXT,

    CONSTRAINT "Activity_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Scan" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "trigger" TEXT NOT NULL,
    "progress" TEXT,
    "error" TEXT,
    "summary" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "finishedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Scan_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Feature" (
    "workspaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "planPath" TEXT,
    "testCount" INTEGER NOT NULL,
    "criteriaCount" INTEGER NOT NULL,
    "uncoveredCount" INTEGER NOT NULL,
    "regressionCount" INTEGER NOT NULL,
    "detail" JSONB NOT NULL,

    CONSTRAINT "Feature_pkey" PRIMARY KEY ("workspaceId","id")
);

-- CreateTable
CREATE TABLE "PlanTest" (
    "workspaceId" TEXT NOT NULL,
    "featureId" TEXT NOT NULL,
    "testId" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "covers" TEXT NOT NULL,
    "tier" TEXT,
    "state" TEXT NOT NULL,
    "criteria" TEXT NOT NULL,
    "failures" INTEGER NOT NULL,
    "isProtected" BOOLEAN NOT NULL,
    "detail" JSONB NOT NULL,

    CONSTRAINT "PlanTest_pkey" PRIMARY KEY ("workspaceId","featureId","testId")
);

-- CreateTable
CREATE TABLE "CurationTask" (
    "workspaceId" TEXT NOT NULL,
    "featureId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "title" TEXT,
    "state" TEXT NOT NULL,
    "issue" TEXT,

    CONSTRAINT "CurationTask_pkey" PRIMARY KEY ("workspaceId","id")
);

-- CreateTable
CREATE TABLE "Candidate" (
    "workspaceId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "isRejected" BOOLEAN NOT NULL,
    "featureId" TEXT NOT NULL,
    "testId" TEXT NOT NULL,
    "tests" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "refusalCode" TEXT,
    "detail" JSONB NOT NULL,

    CONSTRAINT "Candidate_pkey" PRIMARY KEY ("workspaceId","key")
);

-- CreateTable
CREATE TABLE "CoFailure" (
    "workspaceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "featureA" TEXT NOT NULL,
    "testA" TEXT NOT NULL,
    "criteriaA" TEXT NOT NULL,
    "featureB" TEXT NOT NULL,
    "testB" TEXT NOT NULL,
    "criteriaB" TEXT NOT NULL,
    "unit" TEXT NOT NULL,
    "joint" INTEGER NOT NULL,
    "ownA" INTEGER NOT NULL,
    "ownB" INTEGER NOT NULL,
    "ratioA" DOUBLE PRECISION NOT NULL,
    "ratioB" DOUBLE PRECISION NOT NULL,
    "cluster" TEXT,

    CONSTRAINT "CoFailure_pkey" PRIMARY KEY ("workspaceId","position")
);

-- CreateTable
CREATE TABLE "Problem" (
    "workspaceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "file" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "message" TEXT NOT NULL,

    CONSTRAINT "Problem_pkey" PRIMARY KEY ("workspaceId","position")
);

-- CreateTable
CREATE TABLE "Proposal" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "stateReason" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "task" TEXT,
    "request" JSONB NOT NULL,
    "settings" JSONB NOT NULL,
    "base" JSONB NOT NULL DEFAULT '{}',
    "basis" JSONB,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Proposal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ProposalItem" (
    "proposalId" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "evidence" JSONB NOT NULL,
    "isOptional" BOOLEAN NOT NULL,
    "needsNewLook" BOOLEAN NOT NULL DEFAULT false,
    "decision" TEXT NOT NULL DEFAULT 'undecided',
    "amendment" JSONB NOT NULL DEFAULT '{}',
    "note" TEXT NOT NULL DEFAULT '',
    "snoozedUntil" TIMESTAMPTZ(3),
    "revision" INTEGER NOT NULL,
    "changedBy" TEXT,

    CONSTRAINT "ProposalItem_pkey" PRIMARY KEY ("proposalId","fingerprint")
);

-- CreateTable
CREATE TABLE "Revision" (
    "proposalId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "userId" TEXT,
    "summary" TEXT NOT NULL,
    "changes" JSONB NOT NULL,
    "isUndone" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("proposalId","number")
);

-- CreateTable
CREATE TABLE "Approval" (
    "proposalId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "base" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Approval_pkey" PRIMARY KEY ("proposalId","revision","userId")
);

-- CreateTable
CREATE TABLE "Rejection" (
    "workspaceId" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "until" TIMESTAMPTZ(3),
    "rejectedBy" TEXT NOT NULL,
    "note" TEXT NOT NULL,

    CONSTRAINT "Rejection_pkey" PRIMARY KEY ("workspaceId","fingerprint")
);

-- CreateTable
CREATE TABLE "Operation" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "proposalId" TEXT,
    "deliveryId" TEXT,
    "type" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "requestedBy" TEXT NOT NULL,
    "doneSteps" TEXT[],
    "step" TEXT,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "runAfter" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Operation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "proposalId" TEXT,
    "url" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "objection" TEXT,
    "checkedCommit" TEXT,
    "mergeCommit" TEXT,
    "event" JSONB,
    "eventPlace" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LocalThread" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "url" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "labels" TEXT[],
    "branch" TEXT,
    "baseBranch" TEXT,
    "baseCommit" TEXT,
    "headCommit" TEXT,
    "mergeCommit" TEXT,
    "commitSubjects" TEXT[],
    "statuses" JSONB NOT NULL DEFAULT '{}',
    "closedBy" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LocalThread_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "LocalComment" (
    "threadId" TEXT NOT NULL,
    "marker" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LocalComment_pkey" PRIMARY KEY ("threadId","marker")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_tokenHash_key" ON "ApiToken"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "Workspace_slug_key" ON "Workspace"("slug");

-- CreateIndex
CREATE UNIQUE INDEX "Repository_workspaceId_role_location_key" ON "Repository"("workspaceId", "role", "location");

-- CreateIndex
CREATE INDEX "Activity_workspaceId_id_idx" ON "Activity"("workspaceId", "id");

-- CreateIndex
CREATE INDEX "Activity_workspaceId_proposalNumber_idx" ON "Activity"("workspaceId", "proposalNumber");

-- CreateIndex
CREATE UNIQUE INDEX "Activity_workspaceId_onceKey_key" ON "Activity"("workspaceId", "onceKey");

-- CreateIndex
CREATE INDEX "Scan_workspaceId_createdAt_idx" ON "Scan"("workspaceId", "createdAt");

-- CreateIndex
CREATE INDEX "PlanTest_workspaceId_testId_idx" ON "PlanTest"("workspaceId", "testId");

-- CreateIndex
CREATE INDEX "PlanTest_workspaceId_state_idx" ON "PlanTest"("workspaceId", "state");

-- CreateIndex
CREATE INDEX "CurationTask_workspaceId_featureId_idx" ON "CurationTask"("workspaceId", "featureId");

-- CreateIndex
CREATE INDEX "Proposal_workspaceId_state_idx" ON "Proposal"("workspaceId", "state");

-- CreateIndex
CREATE UNIQUE INDEX "Proposal_workspaceId_number_key" ON "Proposal"("workspaceId", "number");

-- CreateIndex
CREATE INDEX "Operation_status_runAfter_idx" ON "Operation"("status", "runAfter");

-- CreateIndex
CREATE INDEX "Operation_proposalId_idx" ON "Operation"("proposalId");

-- CreateIndex
CREATE INDEX "Operation_deliveryId_idx" ON "Operation"("deliveryId");

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_proposalId_key" ON "Delivery"("proposalId");

-- CreateIndex
CREATE UNIQUE INDEX "Delivery_workspaceId_url_key" ON "Delivery"("workspaceId", "url");

-- CreateIndex
CREATE UNIQUE INDEX "LocalThread_workspaceId_kind_repository_number_key" ON "LocalThread"("workspaceId", "kind", "repository", "number");

-- AddForeignKey
ALTER TABLE "SignInLink" ADD CONSTRAINT "SignInLink_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Membership" ADD CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Repository" ADD CONSTRAINT "Repository_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Activity" ADD CONSTRAINT "Activity_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Scan" ADD CONSTRAINT "Scan_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feature" ADD CONSTRAINT "Feature_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "PlanTest" ADD CONSTRAINT "PlanTest_workspaceId_featureId_fkey" FOREIGN KEY ("workspaceId", "featureId") REFERENCES "Feature"("workspaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CurationTask" ADD CONSTRAINT "CurationTask_workspaceId_featureId_fkey" FOREIGN KEY ("workspaceId", "featureId") REFERENCES "Feature"("workspaceId", "id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Candidate" ADD CONSTRAINT "Candidate_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CoFailure" ADD CONSTRAINT "CoFailure_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Problem" ADD CONSTRAINT "Problem_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Proposal" ADD CONSTRAINT "Proposal_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ProposalItem" ADD CONSTRAINT "ProposalItem_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Approval" ADD CONSTRAINT "Approval_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rejection" ADD CONSTRAINT "Rejection_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Operation" ADD CONSTRAINT "Operation_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Operation" ADD CONSTRAINT "Operation_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Operation" ADD CONSTRAINT "Operation_deliveryId_fkey" FOREIGN KEY ("deliveryId") REFERENCES "Delivery"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LocalThread" ADD CONSTRAINT "LocalThread_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LocalComment" ADD CONSTRAINT "LocalComment_threadId_fkey" FOREIGN KEY ("threadId") REFERENCES "LocalThread"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The activity is append-only. A delete that cascades from its workspace arrives through another trigger, and is let through.
CREATE FUNCTION "refuse_activity_change"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' AND pg_trigger_depth() > 1 THEN
        RETURN OLD;
    END IF;
    RAISE EXCEPTION 'The activity is append-only.';
END
$$;

CREATE TRIGGER "Activity_append_only" BEFORE UPDATE OR DELETE ON "Activity" FOR EACH ROW EXECUTE FUNCTION "refuse_activity_change"();
