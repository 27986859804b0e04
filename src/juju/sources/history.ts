// A unit's earlier statuses.
import * as z from 'zod';
import { pastedLines } from '../../input/paste';
import { parseShape } from '../../input/shape';
import { toUtc } from '../../input/time';
import { readEach } from '../../ports/each-target';
import { HopError } from '../../ports/hop-error';
import { InputError } from '../../ports/input-error';
import type { Evidence } from '../../snapshot/evidence';
import { message } from '../../snapshot/fields';
import type { History, PastState } from '../../snapshot/history';
import { fullName } from '../../snapshot/model';
import type { Status } from '../../snapshot/status';
import { applicationOf } from '../../snapshot/units';
import { historyOf, MAX_HISTORY, subjectOfKind } from '../replies';
import { json, namesIn, type Client, type SourceReader } from './reader';
import { documentIn, openingOf } from './saved-output';

const TABLE = /^Time Type Status Message\b/;
const ROW = /^(\d.{17,26}?) {1,100}(juju-unit|workload) {1,100}([a-z]+)(?: (.*))?$/;

const UNIT_IN_PROMPT = /show-status-log\b.{0,200}? ([a-z][a-z\d-]{0,100})\/(\d{1,9})\b/;
const UNIT_IN_PATH = /(?:^|\/)(?:unit-)?([a-z][a-z\d-]{0,100})[-_](\d{1,9})(?:[.-][a-z.-]{1,30})?$/;

const entriesSchema = z.array(
  z.object({
    status: z.string().default(''),
    message: message.default(''),
    since: z.union([z.string(), z.date()]).optional(),
    type: z.string().optional(),
  }),
);

function statesOf(entries: z.infer<typeof entriesSchema>): PastState[] {
  return entries.map((entry) => ({
    value: entry.status,
    message: entry.message,
    since: toUtc(entry.since),
    of: subjectOfKind(entry.type),
  }));
}

/** A line that is no row is the rest of a message, or a prompt. */
function rowsIn(text: string): unknown[] {
  const lines = pastedLines(text);
  const [, second] = lines.flatMap((line, at) => (TABLE.test(line.trim().replace(/\s+/g, ' ')) ? at + 1 : []));
  if (second !== undefined) {
    throw new InputError(`Line ${second} starts a second status history. Give each unit's a file of its own.`);
  }
  return lines.flatMap((line) => {
    const [, since, type, status, rest = ''] = ROW.exec(line.trim()) ?? [];
    return since === undefined ? [] : [{ since: since.trim(), type, status, message: rest.trim() }];
  });
}

function unitNamedBy(text: string, path = ''): string | undefined {
  const [, application, number = ''] = UNIT_IN_PROMPT.exec(text.slice(0, 1000)) ?? UNIT_IN_PATH.exec(path) ?? [];
  return application && `${application}/${number}`;
}

/** The output does not name its unit. Where nothing else does, it is the only one that is as the history ends. */
function ownedHistory({ applications }: Status, named: string | undefined, states: PastState[]): Evidence {
  const units = applications.flatMap((application) => application.units);
  const last = states.findLast(({ of, value }) => of === 'workload' || value === 'error');
  const alike = units.filter(({ workload }) => workload.value === last?.value && workload.message === last.message);
  // A file's name such as `history-2.txt` only looks like a unit's.
  const isNamed = named !== undefined && applications.some(({ name }) => name === applicationOf(named));
  const [unit, another] = isNamed ? units.filter(({ name }) => name === named) : alike;
  if (unit && !another) return { histories: [[unit.name, { states }]] };
  return { gap: 'A status history fits no one unit. Name its file as unit-NAME-N.txt.' };
}

export async function historyByClient({ model, ask }: Client, unit: string): Promise<History> {
  const words = ['show-status-log', '-m', fullName(model), '-n', String(MAX_HISTORY), '--format=json', '--', unit];
  const states = await HopError.caught(ask(words, (output) => statesOf(json(entriesSchema)(output))));
  if (!(states instanceof HopError)) return historyOf(states);
  // Juju erases a dying unit's history, and the client takes an empty one for a failure.
  if (states.message.includes('no status history available')) return { states: [] };
  throw states;
}

async function historiesOf(units: readonly string[], read: (unit: string) => Promise<History>): Promise<Evidence> {
  const { values, gap } = await readEach(units, async (unit): Promise<[string, History]> => [unit, await read(unit)]);
  return { histories: values, gap };
}

export const histories: SourceReader = {
  // One turn at the controller for all of them, since they share a socket and are small.
  byApi: ({ model, run }, targets) =>
    run((controller) => historiesOf(namesIn(targets, 'unit'), (unit) => controller.statusHistory(model, unit))),

  byClient: (client, targets) => historiesOf(namesIn(targets, 'unit'), (unit) => historyByClient(client, unit)),

  saved: {
    name: 'juju show-status-log',
    sign: /\bType\s+Status|\bsince["”]?:/,
    recognises(text) {
      const opening = openingOf(text);
      return (
        TABLE.test(opening) ||
        (/^(?:- )?(?:status|message|since):/.test(opening) && /\btype:(?:workload|juju-unit)\b/.test(opening))
      );
    },
    read(text, path) {
      const entries = TABLE.test(openingOf(text)) ? rowsIn(text) : documentIn(text);
      const states = statesOf(parseShape(entriesSchema, entries, 'the output of juju show-status-log'));
      const unit = unitNamedBy(text, path);
      return {
        applications: unit === undefined ? [] : [applicationOf(unit)],
        evidenceFor: (status) => ownedHistory(status, unit, states),
      };
    },
  },
};
