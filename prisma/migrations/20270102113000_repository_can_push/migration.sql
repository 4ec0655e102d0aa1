-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "canPush" BOOLEAN NOT NULL DEFAULT true;
