-- CreateTable
CREATE TABLE "Dispatch" (
    "proposalId" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "terms" JSONB NOT NULL,
    "state" JSONB NOT NULL,
    "progress" TEXT,
    "startedBy" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "leaseUntil" TIMESTAMPTZ(3) NOT NULL,
    "claim" TEXT,

    CONSTRAINT "Dispatch_pkey" PRIMARY KEY ("proposalId")
);

-- CreateTable
CREATE TABLE "TraceEntry" (
    "id" SERIAL NOT NULL,
    "proposalId" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "kind" TEXT NOT NULL,
    "unit" TEXT,
    "actor" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "logId" TEXT,
    "detail" JSONB,

    CONSTRAINT "TraceEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Gotcha" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "paths" TEXT[],
    "lesson" TEXT NOT NULL,
    "uses" INTEGER NOT NULL DEFAULT 0,
    "proposalNumber" INTEGER NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "archivedAt" TIMESTAMPTZ(3),

    CONSTRAINT "Gotcha_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "TraceEntry_proposalId_id_idx" ON "TraceEntry"("proposalId", "id");

-- CreateIndex
CREATE INDEX "Gotcha_workspaceId_repository_idx" ON "Gotcha"("workspaceId", "repository");

-- AddForeignKey
ALTER TABLE "Dispatch" ADD CONSTRAINT "Dispatch_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "TraceEntry" ADD CONSTRAINT "TraceEntry_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Gotcha" ADD CONSTRAINT "Gotcha_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
