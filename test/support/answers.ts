export const value = (value) => ({ type: "value", value });
export const bytes = (base64) => ({ type: "bytes", base64 });
export const refusal = (name) => ({ type: "refusal", name });
export const skip = (gap) => ({ type: "skip", gap });
export const broke = (reason) => ({ type: "breakdown", reason, detail: "" });
