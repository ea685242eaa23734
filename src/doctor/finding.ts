export type Outcome =
  | { readonly status: "ok"; readonly detail?: string }
  | { readonly status: "fail"; readonly detail: string; readonly fix: string }
  | { readonly status: "unchecked"; readonly detail: string };

export type Finding = Outcome & { readonly check: string };

export const OK: Outcome = { status: "ok" };
export const fail = (detail: string, fix: string): Outcome => ({ status: "fail", detail, fix });
export const unchecked = (detail: string): Outcome => ({ status: "unchecked", detail });
