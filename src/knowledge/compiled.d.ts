/** The YAML files of this folder, as scripts/knowledge.js checks and compiles them. A bundle lacks their examples. */
declare module 'virtual:knowledge' {
  /** Each part is parsed when it is first asked for. */
  export const knowledge: {
    readonly families: readonly import('./schema').Family[];
    readonly libraries: readonly import('./schema').StatusRule[];
    /** The ratings of the libraries' actions. */
    readonly actions: Readonly<Record<string, import('./rule-schema').Rating>>;
    readonly vocabulary: readonly import('./schema').StatusRule[];
    readonly harmless: import('./schema').Vocabulary['harmless'];
    readonly standIns: import('./schema').Vocabulary['standIns'];
    readonly logLines: readonly import('./schema').LogRule[];
    readonly topics: import('./schema').Topics['topics'];
    readonly relationLists: import('./schema').Topics['relationLists'];
    readonly services: import('./schema').Topics['services'];
    readonly bugs: readonly import('./schema').LogRule[];
  };
}
