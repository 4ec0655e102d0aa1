import fc from "fast-check";

// One fixed seed keeps the property tests repeatable; WINNOW_SEED explores others.
fc.configureGlobal({ seed: Number(process.env.WINNOW_SEED ?? 20_260_424) });
