import { defineConfig } from "vitest/config";

// `npm test` runs the project "node", and `npm run test:interop` the other two.
// Needs only Node.js, but starts many processes or waits for timeouts.
const SLOW = "test/**/*.slow.test.ts";
// Needs more than Node.js, or takes long by nature: a search, a flood, a whole public suite.
const INTEROP = "test/**/*.interop.test.ts";

const onlyNode = {
  setupFiles: ["test/support/only-node.ts"],
  // One more than a small machine has cores, since many of these tests wait for a timeout.
  maxWorkers: 3,
};

export default defineConfig({
  test: {
    // These only end a test that is stuck: a first run installs and compiles subjects.
    testTimeout: 300_000,
    hookTimeout: 900_000,
    projects: [
      { extends: true, test: { name: "node", include: ["test/**/*.test.ts"], exclude: [SLOW, INTEROP], ...onlyNode } },
      { extends: true, test: { name: "slow", include: [SLOW], ...onlyNode } },
      {
        extends: true,
        test: {
          name: "interop",
          include: [INTEROP],
          provide: { tier: "interop" },
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
