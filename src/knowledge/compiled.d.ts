/** The YAML files of this folder, as scripts/knowledge.js checks and compiles them. A bundle lacks their `examples`. */
declare module 'virtual:knowledge' {
  /** Each part is parsed when it is first asked for. */
  export const knowledge: {
    readonly families: readonly import('./schema').Family[];
    /** The libraries' rules, then the vocabulary's. */
    readonly wording: readonly import('./schema').StatusRule[];
    readonly exceptions: readonly import('./schema').LogRule[];
    readonly bugs: readonly import('./schema').LogRule[];
  };
}
