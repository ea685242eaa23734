// The scripted servers of one run. A run without scripts does not load this folder.
import { type Case, turnsOf } from "../judge/case.ts";
import { givenNames } from "../judge/case-variables.ts";
import type { Variables } from "../judge/patterns/variables.ts";
import { namesUsedIn, Router } from "../judge/routes.ts";
import { type ComputeReply, hasRoutes, type Tls } from "../judge/script.ts";
import { type InProcessSubject, isInProcess, type Subject } from "../subject/subject.ts";
import { type Environment, environmentFor, environmentHere } from "./environment.ts";
import type { Certificate } from "./messages.ts";
import { type Mock, openMock, openUnscripted } from "./mock.ts";

export interface Servers extends Environment {
  /** A server for one attempt at a case. `variables` gains its addresses, and what its routes save. */
  open(testCase: Case, variables: Variables): Mock;
}

export async function prepareServers(
  subject: Subject | InProcessSubject,
  hasTls: boolean,
  compute: ComputeReply | undefined,
): Promise<Servers> {
  const authority = hasTls ? await (await import("./certificates.ts")).makeAuthority() : undefined;
  const certificateFor = (tls: Tls | undefined): Certificate | undefined =>
    tls ? authority?.certificates[`${tls}`] : undefined;
  const open: Servers["open"] = (testCase, variables) => {
    const { http } = testCase;
    if (!http) return openUnscripted();
    const parts = [http, ...turnsOf(testCase).flatMap(({ input, expect, tolerate }) => [input, expect, tolerate])];
    const hasOther = compute || http.otherTls || parts.flatMap(namesUsedIn).includes("otherUrl");
    const mock = openMock([http.tls, ...(hasOther ? [http.otherTls] : [])].map(certificateFor));
    for (const [at, url] of mock.urls.entries()) variables.set(at === 0 ? "url" : "otherUrl", url);
    const usesSaved = namesUsedIn(http.replies).some((name) => !givenNames(testCase).includes(name));
    const isRouted = compute || hasRoutes(http.replies) || usesSaved;
    mock.load(http, variables, isRouted ? new Router(testCase, variables, compute) : undefined);
    return mock;
  };
  const environment = isInProcess(subject)
    ? environmentHere(authority?.pem)
    : environmentFor({ ...process.env, ...subject.env }, authority?.pem);
  return { ...environment, open };
}
