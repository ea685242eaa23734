import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { grouped, visible } from "../../text/visible.ts";
import { CaseQuestion } from "./case-question.tsx";
import { CopyButton } from "./copy-button.tsx";
import { Icon } from "./marks.tsx";
import { Outcomes } from "./outcomes.tsx";
import { hrefOf, type Navigate, type Route } from "./route.ts";
import type { Sheet } from "./sheet.ts";
import { casesInOrder } from "./tree.ts";
import { failersByTurn } from "./wrong-turns.tsx";

interface Props {
  readonly sheet: Sheet;
  readonly route: Route;
  readonly navigate: Navigate;
  readonly at: number;
  /** The cases to step through. */
  readonly matches: Uint8Array;
}

/** One case, and each implementation's result for it. */
export function CasePanel({ sheet, route, navigate, at, matches }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.focus();
    return () => element?.close();
  }, []);
  useLayoutEffect(() => {
    dialog.current?.scrollTo(0, 0);
    // A long question, or a small screen, would push the first difference out of view.
    const card = dialog.current?.querySelector(".outcome");
    (card?.querySelector("mark") ?? card?.querySelector("code.actual"))?.scrollIntoView({ block: "nearest" });
    // The focus may have been on an element of the previous case, which is now gone.
    if (!dialog.current?.contains(document.activeElement)) dialog.current?.focus();
  }, [at]);

  const order = useMemo(() => casesInOrder(sheet.root, matches), [sheet, matches]);
  const position = order.indexOf(at);
  const step = (by: number): void => {
    const next = order[position + by];
    if (next !== undefined) navigate({ ...route, case: sheet.ids[next] }, "replace");
  };
  const close = (): void => navigate({ ...route, case: undefined });
  const detail = useMemo(() => sheet.caseAt(at), [sheet, at]);
  const id = sheet.ids[at] as string;
  const slash = id.lastIndexOf("/", id.length - 2) + 1;

  return (
    <dialog
      ref={dialog}
      class="panel"
      tabIndex={-1}
      aria-labelledby="case-id"
      onCancel={(event) => {
        event.preventDefault();
        close();
      }}
      onMouseDown={({ target, clientX, currentTarget }) => {
        if (target === currentTarget && clientX < currentTarget.getBoundingClientRect().left) close();
      }}
      onKeyDown={({ key, ctrlKey, metaKey, altKey }) => {
        if ((key === "j" || key === "k") && !(ctrlKey || metaKey || altKey)) step(key === "j" ? 1 : -1);
      }}
    >
      <div class="panel-bar">
        <button
          type="button"
          class="button previous"
          aria-label="Previous case"
          aria-disabled={position <= 0}
          onClick={() => step(-1)}
        >
          <Icon of="chevron" />
        </button>
        <button
          type="button"
          class="button"
          aria-label="Next case"
          aria-disabled={position === order.length - 1}
          onClick={() => step(1)}
        >
          <Icon of="chevron" />
        </button>
        <span class="position">{position >= 0 && `${grouped(position + 1)} of ${grouped(order.length)}`}</span>
        <CopyButton
          key={id}
          label="Copy link"
          text={new URL(hrefOf({ suite: route.suite, case: id }), location.href).href}
        />
        <button type="button" class="button" aria-label="Close" onClick={close}>
          <Icon of="close" />
        </button>
      </div>
      <div class="panel-body" key={id}>
        <h2 id="case-id" aria-live="polite">
          <span>{visible(id.slice(0, slash))}</span>
          {visible(id.slice(slash))}
        </h2>
        <CaseQuestion detail={detail} failers={failersByTurn(sheet, at)} />
        <Outcomes sheet={sheet} at={at} detail={detail} />
      </div>
    </dialog>
  );
}
