import { InvigilError } from "../errors.ts";
import { type IdleExclusion, idleExclusions } from "../run/idle-exclusions.ts";
import type { SelectedSuite } from "./project.ts";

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
