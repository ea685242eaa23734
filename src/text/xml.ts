import { visible } from "./visible.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Text for an element or a quoted attribute, in XML or HTML. `visible` leaves nothing that either forbids. */
export const xml = (text: string): string =>
  visible(text).replace(/[&<>"]/g, (character) => ENTITIES[character] as string);
