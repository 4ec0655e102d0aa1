-- DropIndex
DROP INDEX "Delivery_proposalId_key";

-- AlterTable
ALTER TABLE "Delivery" ADD COLUMN     "layer" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN     "repository" TEXT NOT NULL DEFAULT '';

-- AlterTable
ALTER TABLE "Proposal" ADD COLUMN     "layers" JSONB,
ADD COLUMN     "repository" TEXT,
ADD COLUMN     "stacking" TEXT NOT NULL DEFAULT 'single',
ADD COLUMN     "target" TEXT NOT NULL DEFAULT 'specs';

-- CreateIndex
CREATE INDEX "Delivery_proposalId_idx" ON "Delivery"("proposalId");

-- Every earlier pull request was in its workspace's specs repository.
UPDATE "Delivery" SET "repository" = "Repository"."name" FROM "Repository"
WHERE "Repository"."workspaceId" = "Delivery"."workspaceId" AND "Repository"."role" = 'specs';
