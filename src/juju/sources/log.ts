// The debug log. Saved logs take many more forms, which `../log` reads.
import { readEach } from '../../ports/each-target';
import { HopError } from '../../ports/hop-error';
import { mergedRecords, type Evidence } from '../../snapshot/evidence';
import type { LogRecords } from '../../snapshot/log';
import { fullName } from '../../snapshot/model';
import { isJuju4 } from '../../snapshot/version';
import { quoted } from '../../text/wording';
import { queriesFor, type LogQuery } from '../log-query';
import { opensLog } from '../log/headings';
import { readLog } from '../log/read';
import type { Client, SourceReader } from './reader';

/** A record starts `ENTITY: DATE TIME LEVEL MODULE`, and its message may go on over more lines. */
const HEADING = /^(\S+): [\d-]+ [\d:.]+ ([A-Z]+) +(\S+)/;

/** The lines that the client prints for a query, not yet masked. */
export async function logLinesByClient(
  { model, ask }: Client,
  query: LogQuery,
): Promise<{ lines: string[]; warning?: string }> {
  const words = ['debug-log', '-m', fullName(model), `--level=${query.level}`, '--no-tail', '--date', '--utc'];
  // Early clients take an application's tag for its name, but every client passes a pattern on as it is.
  words.push(...query.entities.map((tag) => `--include=${tag.replace(/^application-/, '*$&')}`));
  const read = (output: string, warning?: string): { output: string; warning?: string } => ({ output, warning });
  const { output, warning } = await ask([...words, `--lines=${query.backlog}`], read).catch((error: unknown) => {
    // Later clients refuse --lines with --no-tail, and earlier ones give --limit another meaning.
    if (!(error instanceof HopError && error.message.includes('not valid'))) throw error;
    return ask([...words, `--limit=${query.backlog}`], read);
  });
  let isWanted = true;
  const lines = output.split('\n').filter((line) => {
    const [heading, entity, level = '', module] = HEADING.exec(line) ?? [];
    if (heading) isWanted = query.isWanted({ entity, level, module, message: line.slice(heading.length + 1) });
    return isWanted && line.trim() !== '';
  });
  return { lines, warning };
}

/** The 4.0 client stops reading the other nodes once one has ended, and names one that is down only in a warning. */
function whyPartial(client: Client, { entities }: LogQuery, warning: string | undefined): string | undefined {
  if (!isJuju4(client) || client.nodes === 1) return undefined;
  // The last lines of a whole model are only a sample in any case.
  if (entities.length === 0 && warning === undefined) return undefined;
  const said = warning === undefined ? '' : ` It warned ${quoted(warning)}.`;
  return `The log may be partial: a Juju 4 client can miss the lines of some controller nodes.${said}`;
}

export async function logByClient(client: Client, query: LogQuery): Promise<LogRecords> {
  const { lines, warning } = await logLinesByClient(client, query);
  return { records: lines.some(opensLog) ? readLog(lines.join('\n')) : [], gap: whyPartial(client, query, warning) };
}

async function logOf(queries: readonly LogQuery[], read: (query: LogQuery) => Promise<LogRecords>): Promise<Evidence> {
  const { values, gap } = await readEach(queries, read);
  return {
    log: values.map(({ records }) => records).reduce(mergedRecords, []),
    gap: gap ?? values.find((each) => each.gap)?.gap,
  };
}

export const log: SourceReader = {
  byApi: ({ model, run }, targets) =>
    logOf(queriesFor(model, targets), (query) => run((controller) => controller.log(model, query))),
  byClient: (client, targets) => logOf(queriesFor(client.model, targets), (query) => logByClient(client, query)),
};
