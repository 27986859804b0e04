import { diagnose } from '../checks/diagnose';
import { parseCleanJson } from '../input/json';
import { decodeText } from '../input/text';
import { newest, toUtc } from '../input/time';
import { fromDocument } from '../juju/status/document';
import { InputError } from '../ports/input-error';
import type { Namespace, Pod } from '../snapshot/cluster';
import type { Status } from '../snapshot/status';
import { jsonReport } from './json-report';
import { exitCodeFor, type ReportOptions } from './options';
import { readInput } from './read-input';
import { inertJson, paintFor, print } from './terminal';
import { textReport } from './text-report';

export interface FileOptions extends ReportOptions {
  readonly pods?: string;
  readonly events?: string;
  readonly now?: string;
}

/** Plain JSON is the usual input and the largest, and it needs neither the YAML nor the table reader. */
async function parseStatus(bytes: Uint8Array): Promise<Status> {
  const text = decodeText(bytes);
  const document = parseCleanJson(text);
  return document === undefined ? (await import('../juju/status/read')).readStatus(text) : fromDocument(document);
}

async function readNamespace({ pods, events }: FileOptions, { model }: Status): Promise<Namespace | undefined> {
  if (pods === undefined && events === undefined) return undefined;
  const { readPods, readEvents } = await import('../kubernetes/objects');
  return {
    pods: pods === undefined ? undefined : await readInput(pods, (bytes) => readPods(bytes, model.name)),
    events: events === undefined ? undefined : await readInput(events, (bytes) => readEvents(bytes, model.name)),
  };
}

/** Not `deletedAt`, which is when the grace period will end. */
function timesOf({ createdAt, conditions, initContainers, containers }: Pod): (string | undefined)[] {
  const states = [...initContainers, ...containers].flatMap(({ state, lastState }) => [state, lastState]);
  return [
    createdAt,
    ...conditions.map(({ since }) => since),
    ...states.flatMap((state) => [state?.startedAt, state?.finishedAt]),
  ];
}

function newestShown({ takenAt }: Status, { pods = [], events = [] }: Namespace = {}): string | undefined {
  return newest([takenAt, ...pods.flatMap(timesOf), ...events.map(({ lastAt }) => lastAt)]);
}

function parseNow(now: string): string {
  const problem = `--now takes a time with its zone, such as 2024-05-01T12:00:00Z, and "${now}" is not one.`;
  let time: string | undefined;
  try {
    time = toUtc(now);
  } catch (error) {
    throw new InputError(problem, { cause: error });
  }
  if (time === undefined) throw new InputError(problem);
  return time;
}

export async function runFile(path: string, options: FileOptions): Promise<number> {
  if ([path, options.pods, options.events].filter((each) => each === '-').length > 1) {
    throw new InputError('Only one of the status, --pods and --events can be read from standard input.');
  }
  const now = options.now === undefined ? undefined : parseNow(options.now);
  const status = await readInput(path, parseStatus);
  const namespace = await readNamespace(options, status);
  const model = { name: status.model.name, controller: status.model.controller };
  const snapshot = { now: now ?? newestShown(status, namespace), model, status, namespace };
  const examination = { snapshot, diagnosis: diagnose(snapshot) };
  print(
    options.format === 'json' ? inertJson(jsonReport(examination)) : textReport(examination, paintFor(process.stdout)),
  );
  return exitCodeFor(examination.diagnosis.findings, options);
}
