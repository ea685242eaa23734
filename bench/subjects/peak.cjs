// Preloaded into the runner: leaves its peak resident size, in KiB, in a file.
process.on("exit", () => require("node:fs").writeFileSync("peak.txt", String(process.resourceUsage().maxRSS)));
