import { InvigilError } from "../errors.ts";
import { type Case, labelsIn } from "../judge/case.ts";
import { joined } from "../list.ts";
import type { SelectedSuite } from "../project/project.ts";
import type { Suite } from "../suite/suite.ts";
import { unmatchedGlobs } from "../text/glob-set.ts";
import { suggestion } from "../text/nearest.ts";
import { coversPrefix } from "./missing-parts.ts";
import type { SelectOptions } from "./select.ts";

export interface IdleExclusion {
  readonly option: "exclude" | "excludeTag";
  readonly value: string;
  readonly message: string;
  readonly hint: string | undefined;
}

/** The exclusions that name nothing in the whole suite, and so are most likely misspelt. */
export function idleExclusions({ cases, byId, missing }: Suite, options: SelectOptions): IdleExclusion[] {
  const { exclude = [], excludeTag = [] } = options;
  const idle: IdleExclusion[] = [];
  const unmatched = unmatchedGlobs(exclude, byId);
  for (const value of exclude) {
    if (!unmatched.has(value)) continue;
    if (missing.some(({ prefixes }) => prefixes.some((prefix) => coversPrefix(value, prefix)))) continue;
    const hint = `A glob matches a whole id, such as ${JSON.stringify(cases.ids[0])}; * stops at a slash and ** doesn't.`;
    idle.push({ option: "exclude", value, message: `the glob ${JSON.stringify(value)} excludes no case`, hint });
  }
  const known = excludeTag.length > 0 ? labelsIn(joined<Pick<Case, "tags">>(cases, missing), "tags") : [];
  for (const value of excludeTag) {
    if (known.includes(value)) continue;
    const message = `the tag ${JSON.stringify(value)} excludes no case`;
    idle.push({ option: "excludeTag", value, message, hint: suggestion(value, known) });
  }
  return idle;
}

/** An exclusion on the command line may be meant for only one of a config's suites. The others run without it. */
export class SharedExclusions {
  /** Those that every suite so far has had no use for. */
  private unused: IdleExclusion[] | undefined;

  /** Takes out of a selection the exclusions that name nothing in its suite. */
  fit({ suite, selection }: SelectedSuite): SelectedSuite {
    const idle = idleExclusions(suite, selection);
    const isIdle = (option: IdleExclusion["option"], value: string): boolean =>
      idle.some((each) => each.option === option && each.value === value);
    this.unused = (this.unused ?? idle).filter(({ option, value }) => isIdle(option, value));
    const exclude = selection.exclude?.filter((glob) => !isIdle("exclude", glob));
    const excludeTag = selection.excludeTag?.filter((tag) => !isIdle("excludeTag", tag));
    return { suite, selection: { ...selection, exclude, excludeTag } };
  }

  refuseUnused(): void {
    const [first] = this.unused ?? [];
    if (first) throw new InvigilError(`${first.message} in any of the suites`, { hint: first.hint });
  }
}
