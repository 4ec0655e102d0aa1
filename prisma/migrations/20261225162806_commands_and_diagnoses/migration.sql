-- CreateTable
CREATE TABLE "CommandSettings" (
    "workspaceId" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "isEnabled" BOOLEAN NOT NULL,
    "setUp" TEXT NOT NULL,
    "testCommand" TEXT NOT NULL,
    "folder" TEXT NOT NULL,
    "variables" TEXT[],
    "keepsCache" BOOLEAN NOT NULL,
    "timeLimitMinutes" INTEGER NOT NULL,
    "wrapper" TEXT NOT NULL,
    "isDelegated" BOOLEAN NOT NULL,

    CONSTRAINT "CommandSettings_pkey" PRIMARY KEY ("workspaceId","repository")
);

-- CreateTable
CREATE TABLE "CommandRun" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "words" TEXT[],
    "folder" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "exitCode" INTEGER,
    "durationMs" INTEGER NOT NULL,
    "log" TEXT NOT NULL,
    "startedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "CommandRun_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Diagnosis" (
    "id" TEXT NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "test" INTEGER NOT NULL,
    "activeTest" INTEGER,
    "status" TEXT NOT NULL DEFAULT 'queued',
    "progress" TEXT,
    "error" TEXT,
    "commit" TEXT,
    "flakedIn" INTEGER,
    "runner" TEXT,
    "approvedBy" TEXT,
    "bisection" JSONB,
    "leaseUntil" TIMESTAMPTZ(3) NOT NULL,
    "claim" TEXT,
    "interruptions" INTEGER NOT NULL DEFAULT 0,
    "createdBy" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Diagnosis_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DiagnosisAttempt" (
    "id" TEXT NOT NULL,
    "diagnosisId" TEXT NOT NULL,
    "commandRunId" TEXT NOT NULL,
    "phase" TEXT NOT NULL,
    "isBisecting" BOOLEAN NOT NULL,
    "seed" INTEGER,
    "outcome" TEXT NOT NULL,
    "message" TEXT,

    CONSTRAINT "DiagnosisAttempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CausePick" (
    "id" SERIAL NOT NULL,
    "workspaceId" TEXT NOT NULL,
    "test" INTEGER NOT NULL,
    "cause" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "pickedBy" TEXT NOT NULL,
    "pickedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "CausePick_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "CommandRun_workspaceId_idx" ON "CommandRun"("workspaceId");

-- CreateIndex
CREATE INDEX "Diagnosis_workspaceId_test_idx" ON "Diagnosis"("workspaceId", "test");

-- CreateIndex
CREATE UNIQUE INDEX "Diagnosis_workspaceId_activeTest_key" ON "Diagnosis"("workspaceId", "activeTest");

-- CreateIndex
CREATE INDEX "DiagnosisAttempt_diagnosisId_idx" ON "DiagnosisAttempt"("diagnosisId");

-- CreateIndex
CREATE INDEX "DiagnosisAttempt_commandRunId_idx" ON "DiagnosisAttempt"("commandRunId");

-- CreateIndex
CREATE INDEX "CausePick_workspaceId_test_idx" ON "CausePick"("workspaceId", "test");

-- AddForeignKey
ALTER TABLE "CommandSettings" ADD CONSTRAINT "CommandSettings_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CommandRun" ADD CONSTRAINT "CommandRun_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Diagnosis" ADD CONSTRAINT "Diagnosis_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DiagnosisAttempt" ADD CONSTRAINT "DiagnosisAttempt_diagnosisId_fkey" FOREIGN KEY ("diagnosisId") REFERENCES "Diagnosis"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DiagnosisAttempt" ADD CONSTRAINT "DiagnosisAttempt_commandRunId_fkey" FOREIGN KEY ("commandRunId") REFERENCES "CommandRun"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CausePick" ADD CONSTRAINT "CausePick_workspaceId_fkey" FOREIGN KEY ("workspaceId") REFERENCES "Workspace"("id") ON DELETE CASCADE ON UPDATE CASCADE;
