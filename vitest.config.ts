import { defineConfig } from "vitest/config";

// A test that needs more than Node.js, or that is slow by nature (a long search, a flood, a whole public suite),
// goes in a file of this name.
const INTEROP = "test/**/*.interop.test.ts";

export default defineConfig({
  test: {
    // These only end a test that is stuck: a first run installs and compiles subjects.
    testTimeout: 300_000,
    hookTimeout: 900_000,
    projects: [
      {
        extends: true,
        test: {
          name: "node",
          include: ["test/**/*.test.ts"],
          exclude: [INTEROP],
          setupFiles: ["test/support/only-node.ts"],
          // One more than a small machine has cores, since many of these tests wait for a timeout.
          maxWorkers: 3,
        },
      },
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
