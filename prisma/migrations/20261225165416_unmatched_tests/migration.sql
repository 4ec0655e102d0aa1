-- AlterTable
ALTER TABLE "TestCase" ADD COLUMN     "isUnmatched" BOOLEAN;
