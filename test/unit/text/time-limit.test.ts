import { Script } from "node:vm";
import { afterEach, expect, test, vi } from "vitest";
import { preset } from "../../../src/presets/table.ts";
import { callHook } from "../../../src/text/time-limit.ts";

afterEach(() => vi.restoreAllMocks());

test("sets no limit for a preset's judge, but does for a module's judge that calls it", async () => {
  const limits = vi.spyOn(Script.prototype, "runInContext");
  const { judge } = await preset("toml");
  const args = [{ expect: { value: {} } }, [{ type: "value", value: {} }]];
  expect(callHook(judge, ...args)).toBe(true);
  expect(limits).not.toHaveBeenCalled();
  expect(callHook((...given) => judge(...given), ...args)).toBe(true);
  expect(limits).toHaveBeenCalledWith(expect.anything(), { timeout: 10_000 });
});
