-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "matching" JSONB;

-- AlterTable
ALTER TABLE "TestCase" ADD COLUMN     "lapse" JSONB;
