-- AlterTable
ALTER TABLE "Workspace" ADD COLUMN     "cyclesNumbered" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "repository" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "head" TEXT NOT NULL,
    "base" TEXT,
    "pullRequest" INTEGER,
    "pullRequestUrl" TEXT,
    "proposalNumber" INTEGER,
    "cycleBranch" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "fixer" TEXT NOT NULL,
    "probes" JSONB NOT NULL DEFAULT '[]',
    "wantsProbes" BOOLEAN NOT NULL DEFAULT false,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "progress" TEXT,
    "error" TEXT,
    "approvedBy" TEXT,
    "state" JSONB,
    "phase" TEXT,
    "waitingFor" TEXT,
    "verdict" TEXT,
    "counts" JSONB,
    "postedAt" TIMESTAMPTZ(3),
    "leaseUntil" TIMESTAMPTZ(3) NOT NULL,
    "claim" TEXT,
    "interruptions" INTEGER NOT NULL DEFAULT 0,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Evidence" (
    "verificationId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "bytes" INTEGER NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "Evidence_pkey" PRIMARY KEY ("verificationId","path")
);

-- CreateTable
CREATE TABLE "RememberedChecks" (
    "workspaceId" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "checks" JSONB NOT NULL,

    CONSTRAINT "RememberedChecks_pkey" PRIMARY KEY ("workspaceId","repository")
);

-- CreateIndex
CREATE INDEX "Verification_status_leaseUntil_idx" ON "Verification"("status", "leaseUntil");

-- CreateIndex
CREATE UNIQUE INDEX "Verification_workspaceId_number_key" ON "Verification"("workspaceId", "number");

-- AddForeignKey
ALTER TABLE "Verification" ADD CONSTRAINT "Verification_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evidence" ADD CONSTRAINT "Evidence_verificationId_fkey" FOREIGN KEY ("verificationId") REFERENCES "Verification"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RememberedChecks" ADD CONSTRAINT "RememberedChecks_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
