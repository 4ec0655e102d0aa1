-- AlterTable
ALTER TABLE "Quarantine" ADD COLUMN     "retryAt" TIMESTAMPTZ(3),
ADD COLUMN     "wasInCode" BOOLEAN NOT NULL DEFAULT false;
