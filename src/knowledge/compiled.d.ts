/** The YAML files of this folder, as scripts/knowledge.js checks and compiles them. A bundle lacks their examples. */
declare module 'virtual:knowledge' {
  type Vocabulary = import('zod').infer<typeof import('./schema').vocabularySchema>;
  type Topics = import('zod').infer<typeof import('./schema').topicsSchema>;

  /** Each part is parsed when it is first asked for. */
  export const knowledge: {
    readonly families: readonly import('./schema').Family[];
    readonly libraries: readonly import('./schema').StatusRule[];
    /** The ratings of the libraries' actions. */
    readonly actions: Readonly<Record<string, import('./rule-schema').Rating>>;
    readonly vocabulary: readonly import('./schema').StatusRule[];
    readonly harmless: Vocabulary['harmless'];
    readonly standIns: Vocabulary['standIns'];
    readonly logLines: readonly import('./schema').LogRule[];
    readonly topics: Topics['topics'];
    readonly relationLists: Topics['relationLists'];
    readonly services: Topics['services'];
    readonly bugs: readonly import('./schema').LogRule[];
  };
}
