-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "ledgerBasis" TEXT NOT NULL DEFAULT '';

-- CreateTable
CREATE TABLE "ExecutionSync" (
    "workspaceId" TEXT NOT NULL,
    "commit" TEXT,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ExecutionSync_pkey" PRIMARY KEY ("workspaceId")
);

-- CreateTable
CREATE TABLE "Execution" (
    "workspaceId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "feature" TEXT NOT NULL,
    "build" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Execution_pkey" PRIMARY KEY ("workspaceId","digest")
);

-- CreateTable
CREATE TABLE "ArtifactPull" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "pattern" TEXT NOT NULL,
    "isOn" BOOLEAN NOT NULL,
    "etag" TEXT,
    "listedUpTo" TIMESTAMPTZ(3),
    "olderPage" INTEGER DEFAULT 2,
    "pulledAt" TIMESTAMPTZ(3),
    "error" TEXT,
    "runAfter" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "ArtifactPull_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Artifact" (
    "pullId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "workflowRun" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "bytes" DOUBLE PRECISION NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "note" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "runAfter" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Artifact_pkey" PRIMARY KEY ("pullId","id")
);

-- CreateTable
CREATE TABLE "LedgerEntry" (
    "workspaceId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "test" INTEGER,
    "file" TEXT NOT NULL,
    "suite" TEXT[],
    "title" TEXT NOT NULL,
    "variant" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "who" TEXT,
    "why" TEXT NOT NULL,
    "pullRequest" INTEGER,
    "pullRequestUrl" TEXT,
    "evidence" JSONB NOT NULL,
    "endedAt" TIMESTAMPTZ(3),
    "ending" TEXT,

    CONSTRAINT "LedgerEntry_pkey" PRIMARY KEY ("workspaceId","id")
);

-- CreateIndex
CREATE INDEX "Execution_workspaceId_build_idx" ON "Execution"("workspaceId", "build");

-- CreateIndex
CREATE UNIQUE INDEX "ArtifactPull_workspaceId_repository_key" ON "ArtifactPull"("workspaceId", "repository");

-- CreateIndex
CREATE INDEX "Artifact_pullId_status_createdAt_idx" ON "Artifact"("pullId", "status", "createdAt");

-- CreateIndex
CREATE INDEX "LedgerEntry_workspaceId_at_idx" ON "LedgerEntry"("workspaceId", "at");

-- CreateIndex
CREATE INDEX "LedgerEntry_workspaceId_test_idx" ON "LedgerEntry"("workspaceId", "test");

-- AddForeignKey
ALTER TABLE "ExecutionSync" ADD CONSTRAINT "ExecutionSync_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Execution" ADD CONSTRAINT "Execution_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "ExecutionSync"("workspaceId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ArtifactPull" ADD CONSTRAINT "ArtifactPull_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Artifact" ADD CONSTRAINT "Artifact_pullId_fkey" FOREIGN KEY ("pullId") REFERENCES "ArtifactPull"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LedgerEntry" ADD CONSTRAINT "LedgerEntry_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
