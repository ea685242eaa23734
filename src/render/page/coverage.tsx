import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { lacksCase } from "../../report/coverage.ts";
import { counted, grouped, visible } from "../../text/visible.ts";
import { CasePanel } from "./case-panel.tsx";
import type { CoverageIndex } from "./data.ts";
import { Notice } from "./notices.tsx";
import { Requirements } from "./requirements.tsx";
import { hrefOf, type Navigate, type Route } from "./route.ts";
import type { Sheet } from "./sheet.ts";
import { SpecText } from "./spec-text.tsx";

export interface CoverageProps {
  readonly coverage: CoverageIndex;
  /** Undefined on a page without reports. */
  readonly sheet: Sheet | undefined;
  readonly route: Route;
}

export const describeCoverage = ({ requirements }: CoverageIndex): string =>
  `${counted(requirements.length, "requirement")}, ${grouped(requirements.filter(lacksCase).length)} with no case`;

export function ViewTabs({ coverage, sheet, route: { suite, view } }: CoverageProps): JSX.Element {
  const tab = (name: string, to?: string): JSX.Element => (
    <a href={hrefOf({ suite, view: to })} aria-current={view === to ? "page" : undefined}>
      {name}
    </a>
  );
  return (
    <nav class="tabs" aria-label="Views">
      {sheet && tab("Cases")}
      {tab("Requirements", "requirements")}
      {coverage.specs.length > 0 && tab("Spec", "spec")}
    </nav>
  );
}

/** The requirements or the spec, and over either the case that is open. */
export function CoverageView({ navigate, ...props }: CoverageProps & { readonly navigate: Navigate }): JSX.Element {
  const { coverage, sheet, route } = props;
  const chosen = coverage.requirements.find(({ id }) => id === route.requirement);
  const opened = sheet?.ids.indexOf(route.case ?? "") ?? -1;
  const matches = useMemo(() => {
    const cases = new Set(chosen?.cases);
    return Uint8Array.from(sheet?.ids ?? [], (id) => Number(cases.has(id)));
  }, [sheet, chosen]);
  return (
    <>
      <main key={coverage.key}>
        {route.requirement !== undefined && chosen === undefined && (
          <Notice tone="gap">This page has no requirement “{visible(route.requirement)}”.</Notice>
        )}
        {route.view === "spec" && coverage.specs.length > 0 ? <SpecText {...props} /> : <Requirements {...props} />}
        {sheet && opened !== -1 && (
          <CasePanel sheet={sheet} route={route} navigate={navigate} at={opened} matches={matches} />
        )}
      </main>
      <footer>Made by Invigil.</footer>
    </>
  );
}
