// biome-ignore-all lint/a11y/useSemanticElements: the rows are placed one by one, which a table does not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: in this tree grid the rows take the focus, not the cells
import type { JSX } from "preact";
import { visible } from "../../text/visible.ts";
import { abbreviate } from "./abbreviate.ts";
import type { Column } from "./data.ts";

/** The characters of a name, and of the line below it, that fit in the narrowest column. */
const NAME_ROOM = 20;
const DETAIL_ROOM = 12;

export interface Heading {
  readonly key: string;
  readonly name: string;
  readonly detail: string;
}

export function headingsOf(columns: readonly Column[]): Heading[] {
  const detailOf = ({ key, subject, selection }: Column): string => {
    const usual = selection ? (selection.shard ? `shard ${selection.shard}` : "partial") : (subject.version ?? "");
    // The key has whatever tells a column from others of its name.
    return key.slice(subject.name.length + 1) || usual;
  };
  const names = abbreviate(
    columns.map(({ subject }) => visible(subject.name)),
    NAME_ROOM,
  );
  return columns.map((column, at) => {
    const sameName = columns.filter(({ subject }) => subject.name === column.subject.name);
    const details = abbreviate(sameName.map(detailOf).map(visible), DETAIL_ROOM);
    return { key: column.key, name: names[at] as string, detail: details[sameName.indexOf(column)] as string };
  });
}

export function ColumnHeader({ heading, isChosen }: { heading: Heading; isChosen: boolean }): JSX.Element {
  const { key, name, detail } = heading;
  const whole = visible(key);
  return (
    <div
      role="columnheader"
      class={isChosen ? "chosen" : undefined}
      title={whole}
      aria-label={(name + detail).includes("…") ? whole : undefined}
    >
      <b>{name}</b>
      <small>{detail}</small>
    </div>
  );
}
