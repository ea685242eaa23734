export const isRefusal = ({ type }) => type === "refusal";
