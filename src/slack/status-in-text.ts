/** How each format of `juju status` begins: a section's header, JSON's first key, or YAML's. */
const OPENING =
  /\b(?:Model\s+Controller|App\s+Version|Unit\s+Workload|Machine\s+State|SAAS\s+Status)\b|\{\s*["“]|\b(?:model|applications):[ \t]*\n/;

/** A unit's row, for a paste that has lost its headers. */
const UNIT_ROW =
  /(?<![\w-])[a-z][a-z\d-]{0,100}\/\d{1,6}\*?[^\S\n]+[a-z]+[^\S\n]+(?:idle|executing|lost|failed|allocating)\b/;

const NEXT_KEY = /\n([^\S\n]{0,40})(?:machines|applications):(?: \{\})?[^\S\n]{0,9}$/m;

/**
 * The status in a message, if it holds one. Words before it are put on a line of their own, where the readers pass
 * over them.
 */
export function statusIn(text: string): string | undefined {
  const starts = [OPENING, UNIT_ROW].map((pattern) => text.search(pattern)).filter((at) => at >= 0);
  if (starts.length === 0) return undefined;
  const start = Math.min(...starts);
  const [lead, status] = [text.slice(0, start).replaceAll('```', '\n'), text.slice(start)];
  const before = lead.slice(lead.lastIndexOf('\n') + 1).trimStart();
  // The space after a mention is no indent, and in YAML the first key stands as far in as the next.
  const indent = before === '' && status.startsWith('model:') ? NEXT_KEY.exec(status)?.[1] : undefined;
  if (indent !== undefined) return lead.slice(0, lead.lastIndexOf('\n') + 1) + indent + status;
  // A log's prefix stays, since the readers know it by every line having it.
  const isPrefix = status.includes(`\n${before.slice(0, 4)}`) && before.length >= 4;
  return /\p{L}/u.test(before) && !isPrefix ? `${lead}\n${status}` : lead + status;
}
