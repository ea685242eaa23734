import { maskedAnswer, maskedError, maskedFindings } from "../judge/evidence/masked.ts";
import type { Secrets } from "../secrets/secrets.ts";
import type { Answer } from "../subject/answer.ts";
import { connect } from "../subject/connect.ts";
import type { Connection } from "../subject/subject.ts";

/** Connects to a subject, and masks its secrets in all that is only shown: stderr, errors, findings and its name. */
export async function connectMasked(
  secrets: Secrets,
  ...[subject, wire, options, ...rest]: Parameters<typeof connect>
): Promise<Connection> {
  const rethrow = (error: unknown): never => {
    throw maskedError(error, secrets);
  };
  const { onStderr } = options;
  const masking = { ...options, onStderr: onStderr && ((text: string) => onStderr(secrets.text(text))) };
  const connection = await connect(subject, wire, masking, ...rest).catch(rethrow);
  const { greeting } = connection;
  return {
    ...connection,
    greeting: greeting && {
      ...greeting,
      name: secrets.text(greeting.name),
      version: greeting.version && secrets.text(greeting.version),
    },
    ask: (tasks) => connection.ask(tasks).catch(rethrow),
    close: () => connection.close().then((findings) => maskedFindings(findings, secrets), rethrow),
  };
}

/** No oracle judges a breakdown, so it can be masked at once. */
export const withMaskedBreakdown = (answers: readonly Answer[], secrets: Secrets): readonly Answer[] =>
  answers.at(-1)?.type === "breakdown" ? answers.with(-1, maskedAnswer(answers.at(-1) as Answer, secrets)) : answers;
