import type { ComponentChild, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { SpecBlock } from "../../suite/suite.ts";
import { counted, visible, visibleLines } from "../../text/visible.ts";
import type { CoverageProps } from "./coverage.tsx";
import type { PageRequirement } from "./data.ts";
import { useGoToRequirement } from "./focus.ts";
import { STATUS_WORDS, toneOf } from "./requirements.tsx";
import { hrefOf } from "./route.ts";

/** The spec's own words, in which each requirement is a link to its row. */
export function SpecText({ coverage: { requirements, specs }, route }: CoverageProps): JSX.Element {
  const byId = useMemo(() => new Map(requirements.map((each) => [each.id, each])), [requirements]);
  useGoToRequirement(route);
  const marked = ({ text, marks }: SpecBlock): ComponentChild[] => [
    ...marks.flatMap(([start, end, id], at) => {
      const requirement = byId.get(id) as PageRequirement;
      const { status, cases } = requirement;
      return [
        visible(text.slice(marks[at - 1]?.[1] ?? 0, start)),
        <a
          key={id}
          data-requirement={id}
          class={`${toneOf(requirement)} ${id === route.requirement ? "chosen" : ""}`}
          href={hrefOf({ suite: route.suite, view: "requirements", requirement: id })}
        >
          {visible(text.slice(start, end))}{" "}
          <small>{status === "covered" ? counted(cases.length, "case") : STATUS_WORDS[status]}</small>
        </a>,
      ];
    }),
    visible(text.slice(marks.at(-1)?.[1] ?? 0)),
  ];
  return (
    <>
      {specs.map(({ path, blocks }) => (
        <article key={path} class="spec">
          <h2>{visible(path)}</h2>
          {blocks.map((block, at) => {
            const { type, depth, text } = block;
            if (type === "code") return <pre key={at}>{visibleLines(text).join("\n")}</pre>;
            const Tag = type === "heading" ? "h3" : "p";
            return (
              <Tag key={at} class={`spec-${type}`} style={{ "--depth": depth }}>
                {marked(block)}
              </Tag>
            );
          })}
        </article>
      ))}
    </>
  );
}
