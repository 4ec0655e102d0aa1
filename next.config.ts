import type { NextConfig } from "next";

const SECURITY_HEADERS = {
  "Content-Security-Policy": "frame-ancestors 'none'; object-src 'none'; base-uri 'none'; img-src 'self' data:",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  // In development it would print the arguments of each action, which may be a token or a password.
  logging: { serverFunctions: false },
  // Otherwise 127.0.0.1 is rewritten to localhost, where the session cookie does not apply.
  skipProxyUrlNormalize: true,
  serverExternalPackages: ["@electric-sql/pglite"],
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Loading every page at the start would hold up the first one.
    preloadEntriesOnStart: false,
    // A task plan and its spec, of up to 2 MB each.
    serverActions: { bodySizeLimit: "5mb" },
    // Only the development server reads source maps, and CI has no second build for a cache to serve.
    turbopackSourceMaps: process.env.NODE_ENV === "development",
    turbopackFileSystemCacheForBuild: !process.env.CI,
  },
  headers: async () => [
    { source: "/:path*", headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })) },
  ],
};

export default config;
