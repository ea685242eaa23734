// Echoes each input, with a write for each answer. A number of milliseconds as its argument makes it use that much CPU first.
const burn = Number(process.argv[2] ?? 0) * 1000;
const used = () => {
  const { user, system } = process.cpuUsage();
  return user + system;
};

process.stdout.write('{"invigil":1,"name":"trivial"}\n');
require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const { id, input } = JSON.parse(line);
    if (burn > 0) for (const end = used() + burn; used() < end; );
    process.stdout.write(`${JSON.stringify({ id, value: input })}\n`);
  });
