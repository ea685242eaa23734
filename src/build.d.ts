/** Filled in by the build. */
declare const BUILD: {
  readonly version: string;
  /** The files of src/cli/commands and the folders of src/presets, which are loaded by name. */
  readonly commands: readonly string[];
  readonly presets: readonly string[];
};

/** Node's own `import()`, for users' modules: the command line's bundle turns every other into `require()`. */
declare function IMPORT(url: string): Promise<{ readonly default?: unknown }>;
