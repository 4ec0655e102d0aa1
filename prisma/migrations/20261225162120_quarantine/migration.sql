-- CreateTable
CREATE TABLE "Quarantine" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "test" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "startedBy" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,
    "ownerId" TEXT,
    "ownerName" TEXT,
    "fixBy" TEXT NOT NULL,
    "proposalNumber" INTEGER,
    "proposalError" TEXT,
    "bugUrl" TEXT,
    "bugError" TEXT,
    "endedAt" TIMESTAMPTZ(3),
    "endedBy" TEXT,
    "ending" TEXT,
    "cleanRuns" INTEGER[],

    CONSTRAINT "Quarantine_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Quarantine_workspaceId_endedAt_idx" ON "Quarantine"("workspaceId", "endedAt");

-- AddForeignKey
ALTER TABLE "Quarantine" ADD CONSTRAINT "Quarantine_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
