import { expect, test } from "vitest";
import { firstDifference, firstOmission, jsonEqual } from "../../../src/json/compare.ts";
import { parseJson } from "../../../src/json/parse.ts";
import { printPointer } from "../../../src/json/pointer.ts";
import { printJson } from "../../../src/json/print.ts";

/** Where two JSON texts first differ, and what each has there. */
function differenceOf(find, expected, actual, options = undefined) {
  const found = find(parseJson(expected), parseJson(actual), options);
  const shown = (side) => (side === undefined ? "absent" : printJson(side));
  return found ? `${printPointer(found.path)}: ${shown(found.expected)} ${shown(found.actual)}` : "equal";
}

test.each([
  ['{"a":1,"b":[null]}', '{"b":[null],"a":1.0}', "equal"],
  ["1", '"1"', ': 1 "1"'],
  ["[]", "{}", ": [] {}"],
  ["null", "false", ": null false"],
  ["9007199254740993", "9007199254740992", ": 9007199254740993 9007199254740992"],
  ['{"a":[0,{"b":1}],"c":1}', '{"a":[0,{"b":2}],"c":2}', "/a/1/b: 1 2"],
  ["[1,2]", "[1]", "/1: 2 absent"],
  ["[1]", "[1,null]", "/1: absent null"],
  ['{"a":null}', "{}", "/a: null absent"],
  ["{}", '{"a":null}', "/a: absent null"],
  ['{"__proto__":{}}', "{}", "/__proto__: {} absent"],
  ["{}", '{"toString":1}', "/toString: absent 1"],
])("the first difference of %s and %s is %j", (expected, actual, difference) => {
  expect(differenceOf(firstDifference, expected, actual)).toBe(difference);
});

test.each([
  [{ ignore: ["/at"] }, '{"at":1}', "{}", "equal"],
  [{ ignore: ["/at"] }, "{}", '{"at":1}', "equal"],
  [{ ignore: ["/at"] }, '{"a":{"at":1}}', '{"a":{"at":2}}', "/a/at: 1 2"],
  [{ ignore: ["/*/id"] }, '[{"id":1,"n":1},{"id":2,"n":2}]', '[{"id":3,"n":1},{"n":3}]', "/1/n: 2 3"],
  [{ ignore: ["/0", "/a~1b"] }, "[1,2]", "[9,2]", "equal"],
  [{ ignore: ["/0", "/a~1b"] }, '{"a/b":1}', '{"a/b":2}', "equal"],
  [{ ignore: ["/*"] }, "[1]", "[2,3]", "/1: absent 3"],
  [{ unordered: [""] }, '[1,{"a":1,"b":2}]', '[{"b":2,"a":1},1.0]', "equal"],
  [{ unordered: [""] }, "[1,1,2]", "[1,2,2]", ": [1,1,2] [1,2,2]"],
  [{ unordered: [""] }, "[1,2]", "[1]", ": [1,2] [1]"],
  [{ unordered: [""] }, "[[1,2]]", "[[2,1]]", ": [[1,2]] [[2,1]]"],
  [{ unordered: ["", "/*"] }, "[[1,2],[3]]", "[[3],[2,1]]", "equal"],
  [{ unordered: [""], ignore: ["/*/id"] }, '[{"id":1,"n":1},{"n":2}]', '[{"n":2},{"id":2,"n":1}]', "equal"],
  [{ unordered: [""], numbers: "typed" }, "[1,2]", "[2,1.0]", ": [1,2] [2,1.0]"],
  [{ unordered: [""], tolerance: 1 }, "[2,1]", "[2,3]", "equal"],
  [{ unordered: [""], tolerance: 1 }, "[1,1]", "[2,3]", ": [1,1] [2,3]"],
  [{ unordered: ["/**"] }, '[{"a":[[1,2],[3]]},4]', '[4,{"a":[[3],[2,1]]}]', "equal"],
  [{ unordered: ["/**"] }, "[[1,2],[3]]", "[[1],[2,3]]", ": [[1,2],[3]] [[1],[2,3]]"],
  [{ unordered: ["/**"], tolerance: 1 }, "[[1,5],[9]]", "[[8],[6,2]]", "equal"],
  [{ unordered: ["/a/**"] }, '{"a":[[1,2],3],"b":[1,2]}', '{"a":[3,[2,1]],"b":[2,1]}', "/b/0: 1 2"],
  [{ ignore: ["/**/id"] }, '{"id":1,"a":[{"id":2,"n":1}]}', '{"a":[{"id":3,"n":1}]}', "equal"],
  [{ ignore: ["/**/id"] }, '{"id":1,"a":[{"id":2,"n":1}]}', '{"a":[{"id":3,"n":2}]}', "/a/0/n: 1 2"],
  [{ ignore: ["/**/a/**/**/b"] }, '{"a":{"x":{"b":1}},"b":1}', '{"a":{"x":{"b":2}},"b":2}', "/b: 1 2"],
  [{ unordered: [""], ignore: ["/*/0"] }, "[[1,2],[3,4]]", "[[0,4],[0,2]]", "equal"],
  [{ unordered: [""], ignore: ["/*/*"] }, "[[1]]", "[[]]", ": [[1]] [[]]"],
  [{ tolerance: 0.1 }, "[0.3,0.3]", "[0.4,0.41]", "/1: 0.3 0.41"],
  [{ numbers: "text" }, '{"a":[1.50]}', '{"a":[1.5]}', "/a/0: 1.50 1.5"],
])("with %j, that of %s and %s is %j", (options, expected, actual, difference) => {
  expect(differenceOf(firstDifference, expected, actual, options)).toBe(difference);
  expect(jsonEqual(parseJson(actual), parseJson(expected), options)).toBe(difference === "equal");
});

test.each([
  ['{"a":{"b":1}}', '{"a":{"b":1,"c":2},"d":3}', "equal"],
  ['{"a":{"b":1}}', '{"a":{"c":2}}', "/a/b: 1 absent"],
  ['{"a":[{"b":1}]}', '{"a":[{"b":1,"c":2}]}', "/a/0/c: absent 2"],
  ["[1]", "[1,2]", "/1: absent 2"],
  ["{}", "1", ": {} 1"],
])("the first part of %s that %s lacks is %j", (expected, actual, omission) => {
  expect(differenceOf(firstOmission, expected, actual)).toBe(omission);
});
