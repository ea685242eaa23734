// biome-ignore-all lint/a11y/useSemanticElements: the rows are placed one by one, which a table does not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: in this tree grid the rows take the focus, not the cells
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { clipped, grouped, visible } from "../../text/visible.ts";
import type { Mark } from "./data.ts";
import { Icon, wordFor } from "./marks.tsx";
import { hrefOf } from "./route.ts";
import type { Sheet, Tally } from "./sheet.ts";
import type { TreeRow } from "./tree.ts";
import { ROW_HEIGHT } from "./viewport.ts";

/** A group takes the first of these that one of its cases has. */
const WORST_FIRST: readonly Mark[] = [
  "fail",
  "not-run",
  "stale",
  "advisory",
  "gap",
  "unclaimed",
  "pass",
  "disabled",
  "absent",
];

interface Props {
  readonly sheet: Sheet;
  readonly row: TreeRow;
  readonly position: number;
  readonly current: boolean;
  /** The address of the view, to which a case is added. */
  readonly link: string;
}

export function MatrixRow({ sheet, row, position, current, link }: Props): JSX.Element {
  // Scrolling changes no row, and Preact skips a tree that it has already drawn.
  return useMemo(() => {
    const label = visible(clipped(row.label, 300));
    const description = row.group ? undefined : sheet.caseAt(row.at).description;
    return (
      <div
        role="row"
        class={row.group ? "row group" : "row"}
        style={{ top: `${position * ROW_HEIGHT}px`, "--level": row.level }}
        tabIndex={current ? 0 : -1}
        aria-rowindex={position + 2}
        aria-level={row.level}
        aria-expanded={row.group && row.open}
      >
        <div role="rowheader" class="name" title={label}>
          {row.group ? (
            <>
              <Icon of="chevron" />
              <span>{label}</span>
              {row.matching < row.group.cases.length && <small class="size">{grouped(row.matching)} matching</small>}
            </>
          ) : (
            <>
              <a href={`${link}&${hrefOf({ case: sheet.ids[row.at] }).slice(1)}`} tabIndex={-1}>
                {label}
              </a>
              {description && <small>{visible(clipped(description, 200))}</small>}
            </>
          )}
        </div>
        {row.group
          ? sheet.talliesOf(row.group).map(groupCell)
          : sheet.columns.map((column) => caseCell(sheet.mark(row.at, column)))}
      </div>
    );
  }, [sheet, row, position, current, link]);
}

function caseCell(mark: Mark): JSX.Element {
  return (
    <div role="gridcell" class={`cell ${mark}`}>
      <Icon of={mark} />
      <span class="word">{wordFor(mark)}</span>
    </div>
  );
}

function groupCell(tally: Tally): JSX.Element {
  const present = WORST_FIRST.filter((mark) => tally[mark] > 0);
  const [worst] = present as [Mark];
  const total = present.reduce((sum, mark) => sum + tally[mark], 0) - tally.disabled - tally.absent;
  const words = present.map((mark) => `${grouped(tally[mark])} ${wordFor(mark)}`).join(", ");
  return (
    <div
      role="gridcell"
      class={`cell ${worst}`}
      title={words}
      aria-label={total > 0 ? `${tally.pass}/${total}: ${words}` : words}
    >
      <Icon of={worst} />
      {total > 0 && (
        <span class="ratio">
          {tally.pass}
          <span class="total">/{total}</span>
        </span>
      )}
    </div>
  );
}
