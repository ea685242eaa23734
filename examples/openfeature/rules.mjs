/** The rules of specification.json with their children, each under the number by which scenarios cite it. */
export default function read(text) {
  const lines = text.split("\n");
  const rules = JSON.parse(text).rules.flatMap((rule) => [rule, ...rule.children]);
  return rules.map(({ id, content, "RFC 2119 keyword": keyword }) => {
    const number = id.split(" ").at(-1);
    const section = `Section ${number.split(".", 2).join(".")}`;
    return { number, section, content, keyword, $line: lines.findIndex((line) => line.includes(`"${id}"`)) + 1 };
  });
}
