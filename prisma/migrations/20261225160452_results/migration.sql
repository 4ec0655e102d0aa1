-- AlterTable
ALTER TABLE "Activity" ADD COLUMN     "test" INTEGER;

-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "resultsVersion" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "runsNumbered" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "TestCase" (
    "workspaceId" TEXT NOT NULL,
    "id" INTEGER NOT NULL,
    "repository" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "suite" TEXT[],
    "title" TEXT NOT NULL,
    "variant" TEXT NOT NULL,
    "continuesAs" INTEGER,
    "place" JSONB,
    "version" INTEGER NOT NULL,

    CONSTRAINT "TestCase_pkey" PRIMARY KEY ("workspaceId","id")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "commit" TEXT,
    "branch" TEXT NOT NULL,
    "job" TEXT NOT NULL,
    "build" TEXT NOT NULL,
    "attempt" INTEGER NOT NULL,
    "url" TEXT,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "storedAt" TIMESTAMPTZ(3) NOT NULL,
    "total" INTEGER NOT NULL,
    "passed" INTEGER NOT NULL,
    "failed" INTEGER NOT NULL,
    "skipped" INTEGER NOT NULL,
    "flaky" INTEGER NOT NULL,
    "durationMs" DOUBLE PRECISION NOT NULL,
    "suiteErrors" TEXT[],
    "columns" BYTEA NOT NULL,
    "version" INTEGER NOT NULL,

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Failure" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "test" INTEGER NOT NULL,
    "signature" TEXT NOT NULL,
    "message" TEXT NOT NULL,

    CONSTRAINT "Failure_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "fileName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "summary" JSONB NOT NULL,
    "uploadedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "TestCase_workspaceId_version_idx" ON "TestCase"("workspaceId", "version");

-- CreateIndex
CREATE INDEX "Run_workspaceId_startedAt_idx" ON "Run"("workspaceId", "startedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_workspaceId_number_key" ON "Run"("workspaceId", "number");

-- CreateIndex
CREATE UNIQUE INDEX "Run_workspaceId_key_key" ON "Run"("workspaceId", "key");

-- CreateIndex
CREATE INDEX "Failure_workspaceId_test_idx" ON "Failure"("workspaceId", "test");

-- CreateIndex
CREATE INDEX "Failure_runId_test_idx" ON "Failure"("runId", "test");

-- CreateIndex
CREATE INDEX "Receipt_runId_idx" ON "Receipt"("runId");

-- CreateIndex
CREATE UNIQUE INDEX "Receipt_digest_runId_key" ON "Receipt"("digest", "runId");

-- CreateIndex
CREATE INDEX "Activity_workspaceId_test_idx" ON "Activity"("workspaceId", "test");

-- AddForeignKey
ALTER TABLE "TestCase" ADD CONSTRAINT "TestCase_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Failure" ADD CONSTRAINT "Failure_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Receipt" ADD CONSTRAINT "Receipt_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
