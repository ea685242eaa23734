import { DOMParser, onWarningStopParsing } from "@xmldom/xmldom";

/** @param {string} text */
export default (text) => {
  const document = new DOMParser({ onError: onWarningStopParsing }).parseFromString(text, "text/xml");
  return [...document.getElementsByTagName("test")].map((test) => ({
    ...Object.fromEntries([...test.attributes].map(({ name, value }) => [name, value])),
    group: test.parentElement?.getAttribute("name"),
    text: test.textContent,
    $line: test.lineNumber,
  }));
};
