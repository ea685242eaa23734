declare module "commonmark-spec" {
  const spec: { tests: { section: string; number: number; markdown: string; html: string }[] };
  export default spec;
}
