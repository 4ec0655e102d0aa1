-- A first upload may name 100,000 tests. A foreign key and a second index took half the time of storing each.

-- Whoever adds a test holds the lock on its workspace's row, so only the cascade needs replacing.
ALTER TABLE "TestCase" DROP CONSTRAINT "TestCase_workspaceId_fkey";

CREATE FUNCTION "delete_workspace_tests"() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM "TestCase" WHERE "workspaceId" = OLD.id;
    RETURN NULL;
END
$$;

CREATE TRIGGER "Workspace_delete_tests" AFTER DELETE ON "Workspace" FOR EACH ROW EXECUTE FUNCTION "delete_workspace_tests"();

-- New tests are found by their ids, so only those that were changed later need this index.
ALTER TABLE "TestCase" ALTER COLUMN "version" SET DEFAULT 0;
DROP INDEX "TestCase_workspaceId_version_idx";
CREATE INDEX "TestCase_changed_idx" ON "TestCase"("workspaceId", "version") WHERE "version" > 0;
