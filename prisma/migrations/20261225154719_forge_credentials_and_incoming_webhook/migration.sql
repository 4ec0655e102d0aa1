-- AlterTable
ALTER TABLE "Repository" ADD COLUMN     "sealedCredential" TEXT;

-- CreateTable
CREATE TABLE "IncomingWebhook" (
    "workspaceId" TEXT NOT NULL,
    "sealedSecret" TEXT NOT NULL,
    "lastAt" TIMESTAMPTZ(3),
    "lastEvent" TEXT,

    CONSTRAINT "IncomingWebhook_pkey" PRIMARY KEY ("workspaceId")
);

-- AddForeignKey
ALTER TABLE "IncomingWebhook" ADD CONSTRAINT "IncomingWebhook_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
