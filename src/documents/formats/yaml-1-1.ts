import * as yaml from "yaml";
import type { Json } from "../../json/index.ts";

const { tags } = new yaml.Schema({ schema: "yaml-1.1" });

/** What YAML 1.1 makes of a scalar, if 1.2 made something else of it. A number or a date is its text under its tag. */
export function readAsYaml11({ type, tag: given, source, value }: yaml.Scalar.Parsed): Json | undefined {
  if (type !== "PLAIN" || given) return undefined;
  const tag = tags.find((each) => each.default && each.test?.test(source)) as yaml.ScalarTag | undefined;
  const resolved = tag ? tag.resolve(source, () => {}, {}) : source;
  const meant = yaml.isScalar(resolved) ? resolved.value : resolved;
  if (Object.is(meant, value)) return undefined;
  if (typeof meant === "boolean" || typeof meant === "string") return meant;
  return { [`!!${tag?.tag.split(":").at(-1)}`]: source };
}
