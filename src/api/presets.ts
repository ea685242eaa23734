export { preset } from "../presets/table.ts";
