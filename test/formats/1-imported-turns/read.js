export default (text) =>
  text
    .trim()
    .split(/\r?\n/)
    .map((line, at) => ({ $line: at + 1, steps: line.split(" ") }));
