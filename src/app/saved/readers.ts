// Every kind of saved output that can be read, and how each is told by its content.
import { opensJson, parseCleanJson, parseJsonLines } from '../../input/json';
import { indentOf, isTerminalNoise, pastedLines } from '../../input/paste';
import { decodeText, START_BYTES, type Bytes } from '../../input/text';
import { opensLog, opensTraceback } from '../../juju/log/headings';
import type { Keep } from '../../juju/log/keeper';
import { readLog } from '../../juju/log/read';
import { evidenceReaders } from '../../juju/sources';
import type { SavedReader } from '../../juju/sources/reader';
import { fromJubilant, opensJubilantStatus } from '../../juju/status/jubilant';
import { readStatusFile } from '../../juju/status/read';
import { readHeader } from '../../juju/status/table/headers';
import { resemblesRow } from '../../juju/status/table/resemblance';
import { openKubectl } from '../../kubernetes/kubectl/read';
import { opensKubectlText } from '../../kubernetes/kubectl/scan';
import { COLLECTED_KEY, readCollected } from './collected';
import type { Content, Flag, Origin } from './piece';

/** A line at which an output starts, or goes on after something else came between. */
export interface Opening {
  /** It continues the last output of the same form. */
  readonly form: string;
  /** A new output starts where this comes a second time, and always at `START`. */
  readonly key?: string;
  /** Lines that are indented further belong to it, whatever they quote. */
  readonly margin?: number;
  /** A test run may print such a line too, so it opens nothing amid a job's own output. */
  readonly isWeak?: boolean;
}

export const START = 'start';

export interface ReadContext extends Origin {
  readonly keep?: Keep;
  /** Whether it is one of several outputs in its file. */
  readonly isPart?: boolean;
}

export interface Reader {
  readonly kind: Content['kind'];
  /** For messages, as in `a Juju log`. */
  readonly name: string;
  readonly flag?: Flag;
  /** Somewhere in the text of any such output. It is looser than `opens`, and far quicker on a large file. */
  readonly sign: Pick<RegExp, 'test'>;
  /** `lines` are as `pastedLines` gives them. */
  opens(lines: readonly string[], at: number): Opening | undefined;
  /** Throws an `InputError`. */
  read(content: string | Bytes, context: ReadContext): Content;
}

/** The first key of the JSON object that starts at this line. */
function firstKey(lines: readonly string[], at: number): string | undefined {
  const line = (lines[at] ?? '').slice(0, 200).trim();
  if (!opensJson(line)) return undefined;
  return /^\{\s*["“]([\w-]{1,40})["”]/.exec(line + (lines[at + 1] ?? '').slice(0, 200))?.[1];
}

const STATUS_KEY = /^(?:model|machines|applications|application-endpoints)$/;

export const statusReader: Reader = {
  kind: 'status',
  name: 'a Juju status',
  sign: /Workload\s+Agent|Cloud\/Region|Version\s+Status\s+Scale|(?:application|agent)-status"?:|"?model-status"?:/,
  opens(lines, at) {
    const line = lines[at] ?? '';
    const [margin, key] = [indentOf(line), firstKey(lines, at)];
    if (key !== undefined)
      return STATUS_KEY.test(key) || key === 'request-id' ? { form: 'JSON', key: START, margin } : undefined;
    const yamlKey = /^([a-z-]{1,40}):(?: \{.*)?$/.exec(line.trim())?.[1] ?? '';
    if (STATUS_KEY.test(yamlKey)) return { form: 'YAML', key: yamlKey, margin };
    const header = /[a-z]/.test(line) ? readHeader(line) : undefined;
    return header && { form: 'table', key: header.section === 'model' ? START : undefined };
  },
  read: (content) => ({ kind: 'status', ...readStatusFile(decodeText(content)) }),
};

const collectedReader: Reader = {
  kind: 'status',
  name: 'what juju-check collect saved',
  sign: new RegExp(`["“]${COLLECTED_KEY}["”]:`),
  opens: (lines, at) =>
    firstKey(lines, at) === COLLECTED_KEY
      ? { form: COLLECTED_KEY, key: START, margin: indentOf(lines[at] ?? '') }
      : undefined,
  read(content) {
    const text = decodeText(content);
    const pasted = (lines: string[]): unknown => parseJsonLines(lines, lines.findIndex(opensJson));
    const collected = readCollected(parseCleanJson(text) ?? pasted(pastedLines(text)));
    const { status, model, now } = collected.snapshot;
    const named = { ...status.model, controller: model.controller, name: model.name };
    return { kind: 'status', status: { ...status, model: named, takenAt: status.takenAt ?? now }, collected };
  },
};

const jubilantReader: Reader = {
  kind: 'status',
  name: "Jubilant's status",
  sign: /\bmodel=ModelStatus\(/,
  opens: (lines, at) => (opensJubilantStatus(lines, at) ? { form: 'Jubilant', key: START } : undefined),
  read(content) {
    const lines = pastedLines(decodeText(content));
    const start = lines.findIndex((_, at) => opensJubilantStatus(lines, at));
    return { kind: 'status', status: fromJubilant(lines, start) };
  },
};

/** A paste may have lost a table's headers. This comes last in the list, since a row of kubectl's can look the same. */
const rowReader: Reader = {
  ...statusReader,
  opens(lines, at) {
    const line = lines[at] ?? '';
    // A row of a status history has a time, and then a state too.
    return resemblesRow(line, undefined) && !/^.{0,30}\d:\d\d:\d/.test(line)
      ? { form: 'table', isWeak: true }
      : undefined;
  },
};

/** How canonical/operator-workflows heads each model's log, and how pytest-jubilant names its file. */
const LOG_LABEL = /^==== debug-log in model: (\S{1,200})|^(?:.{0,4096}\/)?(jubilant-[^/]{1,200})-juju-debug\.log$/;

/** juju-k8s-crashdump and sos name a unit's log after its pod. */
const POD_LOG = /\/pod\/([a-z\d-]{1,200}-\d{1,9})\.log$|_logs_([a-z\d-]{1,200}-\d{1,9})_-c_charm$/;

const modelLabelled = (text: string): string | undefined => LOG_LABEL.exec(text)?.slice(1).find(Boolean);

export const logReader: Reader = {
  kind: 'log',
  name: 'a Juju log',
  flag: 'log',
  sign: /:\d\d(?:\.\d{1,9})?\s{1,8}\S{0,12}(?:INFO|WARNING|ERROR|DEBUG)|Traceback \(most recent|\[pebble\]|"level":"[A-Z]/,
  opens(lines, at) {
    const line = lines[at] ?? '';
    if (line.startsWith('====') && modelLabelled(line)) return { form: 'log', key: START };
    return opensLog(line) ? { form: 'log', margin: indentOf(line), isWeak: opensTraceback(line) } : undefined;
  },
  read(content, { path, keep }) {
    const fileName = path.replace(POD_LOG, '/unit-$1$2.log');
    const label = typeof content === 'string' ? /^==== .{1,300}/m.exec(content)?.[0] : undefined;
    return { kind: 'log', records: readLog(content, { fileName, keep }), model: modelLabelled(label ?? path) };
  },
};

/** An empty list does not say what it lists. To take it for pods would make every pod look gone. */
function listedBy({ path, flag, isPart }: ReadContext): Exclude<Flag, 'log'> | undefined {
  if (flag !== undefined && flag !== 'log') return flag;
  if (isPart === true || path === '') return 'pods';
  const name = path.slice(path.lastIndexOf('/') + 1);
  return (['events', 'nodes', 'pods'] as const).find((each) => name.split(/[^a-z]/).includes(each));
}

function kubectlReader(flag: Flag, sign: RegExp): Reader {
  return {
    kind: 'kubectl',
    name: `a list of ${flag}`,
    flag,
    sign,
    opens(lines, at) {
      const line = lines[at] ?? '';
      const margin = indentOf(line);
      // kubectl puts `apiVersion` first, and the API `kind`.
      if (line.startsWith('apiVersion:', margin) || /^(?:apiVersion|kind)$/.test(firstKey(lines, at) ?? ''))
        return { form: 'list', key: START, margin };
      return opensKubectlText(line) ? { form: 'kubectl text', margin } : undefined;
    },
    read(content, context) {
      const file = openKubectl(decodeText(content), listedBy(context), { mustShow: context.flag !== undefined });
      return { kind: 'kubectl', file };
    },
  };
}

/** These outputs have no header of their own, so one is looked for only at the top, or under a prompt or a blank line. */
function evidenceReader(saved: SavedReader): Reader {
  const recognises = (text: string): boolean => saved.sign.test(text.slice(0, START_BYTES)) && saved.recognises(text);
  return {
    kind: 'evidence',
    name: `the output of ${saved.name}`,
    sign: { test: (text) => recognises(text) || text.includes(`${saved.name} `) },
    opens(lines, at) {
      const [above = '', line = ''] = [lines[at - 1], lines[at]];
      const mayOpen = (above.trim() === '' || isTerminalNoise(above)) && !isTerminalNoise(line);
      const opens = mayOpen && recognises(lines.slice(at, at + 12).join('\n'));
      return opens ? { form: saved.name, key: START, margin: indentOf(line) } : undefined;
    },
    read: (content, { path }) => ({ kind: 'evidence', evidence: saved.read(decodeText(content), path) }),
  };
}

/** Where two could take a line, the first does. */
export const readers: readonly Reader[] = [
  collectedReader,
  statusReader,
  jubilantReader,
  logReader,
  kubectlReader('events', /LAST SEEN\s+TYPE|\b(?:involvedObject|regarding)"?:/),
  kubectlReader('nodes', /NAME\s+STATUS\s+ROLES|\bUnschedulable:|\bkind"?: ?"?Node(?:List)?\b/),
  kubectlReader(
    'pods',
    /NAME\s+(?:READY\s+STATUS|TYPE\s+CLUSTER-IP|STATUS\s+VOLUME)|\b(?:Restart Count|StorageClass|Session Affinity|containerStatuses"?):|\bkind"?: ?"?(?:Pod(?:DisruptionBudget)?|Service|PersistentVolume(?:Claim)?)(?:List)?\b|\s\d\d?\/\d\d?\s{1,40}[A-Z][\w:/]{1,40}\s{1,40}\d|No resources found|\bitems"?: ?\[\]/,
  ),
  ...evidenceReaders.map(evidenceReader),
  rowReader,
];
