-- CreateTable
CREATE TABLE "MergedTest" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "deliveryId" TEXT NOT NULL,
    "proposalNumber" INTEGER,
    "repository" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "file" TEXT NOT NULL,
    "suite" TEXT[],
    "title" TEXT NOT NULL,
    "resultIds" INTEGER[],
    "how" TEXT NOT NULL,
    "survivor" JSONB,
    "reason" TEXT NOT NULL,
    "mergeCommit" TEXT NOT NULL,
    "mergedAt" TIMESTAMPTZ(3) NOT NULL,
    "recordedAt" TIMESTAMPTZ(3) NOT NULL,
    "approvedBy" TEXT[],
    "url" TEXT NOT NULL,

    CONSTRAINT "MergedTest_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "MergedTest_workspaceId_recordedAt_idx" ON "MergedTest"("workspaceId", "recordedAt");

-- CreateIndex
CREATE INDEX "MergedTest_deliveryId_idx" ON "MergedTest"("deliveryId");

-- AddForeignKey
ALTER TABLE "MergedTest" ADD CONSTRAINT "MergedTest_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "MergedTest" ADD CONSTRAINT "MergedTest_deliveryId_fkey" FOREIGN KEY ("deliveryId") REFERENCES "Delivery"("id") ON DELETE CASCADE ON UPDATE CASCADE;
