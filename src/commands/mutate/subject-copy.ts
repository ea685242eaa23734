import type { ProjectSubject } from "../../project/subjects.ts";
import type { SourceFile } from "./source.ts";

/** A private copy of the subject's folder, and the subject that runs in it. */
export interface SubjectCopy extends Pick<ProjectSubject, "subject" | "options"> {
  readonly hasBuild: boolean;
  readonly hasHeldMutant: boolean;
  /** Undoes what the subject has written in its folder and its home. */
  tidy(): void;
  /** Gives one file this text, and puts back the one that was changed before. */
  plant(file: SourceFile, text: string): void;
  /** Throws if the subject's `build` fails, or takes longer than this. */
  build(limitMs?: number): Promise<void>;
}

/** Makes another copy of one folder. */
export type Copier = () => SubjectCopy;

/** Does a job for each item, as many at once as there are copies. After an error it starts no more, and awaits the rest. */
export async function spread<Item>(
  copies: readonly SubjectCopy[],
  items: readonly Item[],
  job: (item: Item, copy: SubjectCopy) => Promise<void>,
): Promise<void> {
  let next = 0;
  const errors: unknown[] = [];
  const work = async (copy: SubjectCopy): Promise<void> => {
    while (next < items.length && errors.length === 0) await job(items[next++] as Item, copy);
  };
  await Promise.all(copies.map((copy) => work(copy).catch((error: unknown) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
}
