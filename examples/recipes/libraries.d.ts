// One has no types, and the other does not export its own.
declare module "whatwg-url" {
  export { URL } from "node:url";
}
declare module "psl" {
  export function get(host: string | null): string | null;
}
