import { render } from "preact";
import { App } from "./app.tsx";
import { detailsId, INDEX_ID, type PageIndex } from "./data.ts";
import { Sheet } from "./sheet.ts";

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

const index = JSON.parse(textOf(INDEX_ID)) as PageIndex;
const sheets = index.suites.map((suite, at) => new Sheet(suite, () => textOf(detailsId(at))));

render(<App index={index} sheets={sheets} />, document.getElementById("page") as HTMLElement);
