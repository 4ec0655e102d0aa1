-- A first upload may name 100,000 tests. They are found by their ids, so only those that change later need this index.
ALTER TABLE "TestCase" ALTER COLUMN "version" SET DEFAULT 0;
DROP INDEX "TestCase_workspaceId_version_idx";
CREATE INDEX "TestCase_changed_idx" ON "TestCase"("workspaceId", "version") WHERE "version" > 0;
