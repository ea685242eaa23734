const [from, to] = process.argv.slice(2);
if (to === undefined) throw new RangeError("two names are needed");
require("node:fs").renameSync(from, to);
