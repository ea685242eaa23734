console.log(JSON.stringify(JSON.parse(require("node:fs").readFileSync(0, "utf8"))));
