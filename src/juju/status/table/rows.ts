import { indentOf } from '../../../input/paste';
import type {
  Application,
  Machine,
  Offer,
  Relation,
  RemoteApplication,
  Status,
  Storage,
  Unit,
} from '../../../snapshot/status';
import { blankState, offerOf, toInstanceId } from '../assemble';
import { Cells } from './cells';
import type { Header, Section } from './headers';
import {
  AGENT,
  BASE,
  ENDPOINT,
  HOST,
  IP_ADDRESS,
  MACHINE,
  MACHINE_STATE,
  NAME,
  NUMBER,
  PORTS,
  RELATION_STATE,
  SCALE,
  STORAGE,
  STORAGE_STATE,
  UNIT,
  VERSION,
  WORD,
  WORKLOAD,
} from './shapes';

export type Row =
  | { readonly section: 'model'; readonly model: Status['model'] }
  | { readonly section: 'saas'; readonly remote: RemoteApplication }
  | { readonly section: 'offer'; readonly offer: Offer }
  | { readonly section: 'app'; readonly application: Application; readonly current: number; readonly wanted: number }
  | { readonly section: 'unit'; readonly unit: Unit; readonly indent: number }
  | { readonly section: 'machine'; readonly machine: Machine }
  | { readonly section: 'storage'; readonly storage: Storage }
  | { readonly section: 'relation'; readonly relation: Relation };

/** `header` is given only if it is that of the reader's own section. There, words that Juju adds later are accepted. */
type RowReader = (cells: Cells, header?: Header) => Row | undefined;

/** Any other word in brackets is an action, or the start of the charm's own message. */
const RUNNING_HOOK =
  /^\((install|start|stop|remove|config-changed|upgrade-charm|update-status|collect-metrics|meter-status-changed|leader-[a-z-]+|secret-[a-z]+|(?:pre|post)-series-upgrade|[\w-]*(?:relation-(?:created|joined|changed|departed|broken)|pebble-ready|storage-(?:attached|detaching)))\)(?: |$)/;

const modelRow: RowReader = (cells, header) => {
  const name = cells.take();
  const isAligned =
    header?.columns.has('model') === true && /\S {2}/.test(cells.line) && cells.isUnder(header, 'controller');
  const controller = cells.take();
  if (!VERSION.test(cells.peek())) cells.take();
  const version = cells.take(VERSION);
  const sla = cells.take(/^(?:unsupported|essential|standard|advanced)$/);
  const timestamp = cells.take(/^\d\d:\d\d:\d\d\S*$/);
  if (!isAligned && (version === undefined || !(header ?? sla ?? timestamp))) return undefined;
  const message = cells.rest();
  const isState = version !== undefined && message !== '' && !message.startsWith('upgrade available');
  const status = isState ? { value: message.startsWith('suspended') ? 'suspended' : '', message } : undefined;
  return { section: 'model', model: { name, controller, version, status } };
};

const saasRow: RowReader = (cells, header) => {
  const [name, value, store, path] = [
    cells.take(NAME),
    cells.take(header ? WORD : WORKLOAD),
    cells.take(),
    cells.take(),
  ];
  if (name === undefined || value === undefined || store === undefined) return undefined;
  const isOffer = /^[^/]+\/[^.]+\.\S/.test(path ?? '') && cells.rest() === '';
  if (!isOffer && !(header && WORKLOAD.test(value))) return undefined;
  const url = path === undefined || store === 'local' || store === 'unknown' ? path : `${store}:${path}`;
  return { section: 'saas', remote: { name, url, status: { value, message: '' } } };
};

/** An offer's further endpoints have rows of their own, which are passed over. */
const offerRow: RowReader = (cells, header) => {
  if (!header) return undefined;
  const [name, application] = [cells.take(NAME), cells.take(NAME)];
  const [, endpoint, kind, role] =
    /\s\d{1,9}\/\d{1,9} +(\w[\w.-]{0,200})(?: +(\S{1,200}) +(provider|requirer))?/.exec(cells.rest()) ?? [];
  if (name === undefined || application === undefined || endpoint === undefined) return undefined;
  return { section: 'offer', offer: offerOf(name, application, { [endpoint]: { interface: kind, role } }) };
};

const AFTER_REVISION = /^(?:yes|no|ubuntu|centos|kubernetes|\d+\.\d+\.\d+\.\d+)$/;

/** A workload's version is free text and may be blank, so the Status cell is the one that a Scale follows. */
function takeAppStatus(cells: Cells, header: Header | undefined): string | undefined {
  const placeOf = (one: RegExp, next: RegExp, places = [0, 1, 2, 3, 4]): number | undefined =>
    places.find((place) => one.test(cells.peek(place)) && next.test(cells.peek(place + 1)));
  const known = placeOf(WORKLOAD, SCALE);
  if (known === undefined && (!header || placeOf(NUMBER, AFTER_REVISION, [2, 3, 4, 5, 6]) === undefined))
    return undefined;
  const status = known ?? placeOf(WORD, SCALE, [0, 1]);
  const isBlank = status === undefined || !NAME.test(cells.peek(status + 2));
  const place = known ?? (isBlank ? placeOf(SCALE, NAME, [0, 1]) : status);
  if (place === undefined) return undefined;
  for (let step = 0; step < place; step++) cells.take();
  return known === undefined && isBlank ? '' : cells.take();
}

const appRow: RowReader = (cells, header) => {
  const name = cells.take(NAME);
  const value = name === undefined ? undefined : takeAppStatus(cells, header);
  if (name === undefined || value === undefined) return undefined;
  const [current = 0, wanted = current] = (cells.take() ?? '').split('/').map(Number);
  const charm = cells.take();
  cells.take(/^(?:jujucharms|charmstore|charmhub|local|unknown)$/);
  const channel = NUMBER.test(cells.peek()) && !NUMBER.test(cells.peek(1)) ? undefined : cells.take();
  const revision = cells.take(NUMBER);
  if (revision === undefined && !header) return undefined;
  const system = header?.columns.has('os') ? cells.take() : cells.take(/^(?:ubuntu|kubernetes|centos|windows)$/);
  if (header?.columns.has('address') !== false) cells.take(system === undefined ? HOST : IP_ADDRESS);
  if (system === undefined) cells.take(/^(?:yes|no)$/);
  const message = header?.columns.has('notes') ? '' : cells.rest();
  return {
    section: 'app',
    application: {
      name,
      charm,
      channel,
      revision: revision === undefined ? undefined : Number(revision),
      status: { value, message },
      units: [],
    },
    current,
    wanted,
  };
};

function takeUnitStates(cells: Cells, header: Header | undefined): [workload: string, agent: string] | undefined {
  const [first, second] = [cells.peek(), cells.peek(1)];
  const isCut = cells.peek(2) === '' && !AGENT.test(second);
  const isNew = (WORKLOAD.test(first) && WORD.test(second) && !isCut) || (WORD.test(first) && AGENT.test(second));
  if (header && !WORKLOAD.test(first) && AGENT.test(first)) return ['', cells.take() ?? ''];
  if ((WORKLOAD.test(first) && AGENT.test(second)) || (header && isNew))
    return [cells.take() ?? '', cells.take() ?? ''];
  return undefined;
}

const unitRow: RowReader = (cells, header) => {
  const name = cells.take(UNIT);
  if (name === undefined) return undefined;
  // The number of the branch that the unit tracks.
  cells.take(/^#\d+$/);
  const aligned = cells.alignAt(header, 'workload');
  const states = takeUnitStates(cells, header);
  if (!states) return undefined;
  const machine = header?.columns.has('machine') === false ? undefined : cells.take(MACHINE);
  const isAddress = aligned && cells.isUnder(header, header?.columns.has('public') ? 'public' : 'address');
  const address = cells.take(isAddress ? undefined : HOST);
  cells.release();
  while (cells.take(PORTS) !== undefined);
  const text = cells.rest();
  const [prefix = '', hook] = (states[1] === 'executing' ? RUNNING_HOOK.exec(text) : null) ?? [];
  const unit = {
    name: name.replace('*', ''),
    workload: { value: states[0], message: text.slice(prefix.length) },
    agent: { value: states[1], message: hook === undefined ? '' : `running ${hook} hook` },
    leader: name.endsWith('*'),
    machine,
    address,
  };
  return { section: 'unit', unit, indent: indentOf(cells.line) };
};

/** Where spaces are collapsed, only the look of the words tells a zone from the start of a message. */
function startsWithZone(text: string): boolean {
  return /^(?:\S+ {2}|(?:nova|default|[a-z][a-z-]*\d[\w-]*)(?: |$)|[a-z\d]\S* (?:[A-Z]|running$))/.test(text);
}

const machineRow: RowReader = (cells, header) => {
  const id = cells.take(MACHINE);
  // With its state blank, a row would give the `pending` of its instance for one.
  if (cells.isUnder(header, 'inst')) return undefined;
  const aligned = cells.alignAt(header, 'state');
  const value = cells.take(header && aligned ? WORD : MACHINE_STATE);
  if (id === undefined || value === undefined) return undefined;
  const address = aligned && cells.isUnder(header, 'inst') ? undefined : cells.take(HOST);
  const instanceId = cells.take();
  if (!header && address === undefined && instanceId !== 'pending') return undefined;
  const base = cells.take(BASE);
  const zone = aligned || startsWithZone(cells.rest()) ? cells.take() : undefined;
  if (aligned) while (cells.take() !== undefined);
  // The table leaves out the instance's state, but a machine that failed with no instance was never provisioned.
  const unprovisioned = value === 'down' || value === 'error' ? 'provisioning error' : 'pending';
  const instance = { value: instanceId === 'pending' ? unprovisioned : '', message: cells.rest() };
  return {
    section: 'machine',
    machine: { id, agent: { value, message: '' }, instance, instanceId: toInstanceId(instanceId), address, base, zone },
  };
};

function toEndpoint(cell: string, role: 'provider' | 'requirer' | 'peer'): Relation['endpoints'][number] {
  const [application = '', name] = cell.split(':');
  return { application, name, role };
}

const RELATION_TYPE = /^(?:regular|peer|subordinate)$/;

const relationRow: RowReader = (cells, header) => {
  const [provider, requirer] = [cells.take(ENDPOINT), cells.take(ENDPOINT)];
  if (provider === undefined || requirer === undefined) return undefined;
  const name = cells.take();
  const type = cells.take(RELATION_TYPE);
  if (type === undefined && !header) return undefined;
  // Juju writes nothing for a relation that is joined, so a word in the Message column is a state.
  const value = cells.take(cells.isUnder(header, 'message') ? undefined : RELATION_STATE) ?? 'joined';
  const status = type === undefined ? blankState() : { value, message: cells.rest().replace(/^- /, '') };
  const endpoints =
    provider === requirer
      ? [toEndpoint(provider, 'peer')]
      : [toEndpoint(provider, 'provider'), toEndpoint(requirer, 'requirer')];
  return { section: 'relation', relation: { interface: name, endpoints, status } };
};

/** Before Juju 2.3 a row gave one endpoint's name, and did not say whose it was or who provided. */
const oldRelationRow: RowReader = (cells, header) => {
  const [name, one, other, type] = [cells.take(), cells.take(NAME), cells.take(NAME), cells.take(RELATION_TYPE)];
  if (!header || one === undefined || other === undefined || type === undefined) return undefined;
  const endpoints: Relation['endpoints'] =
    one === other ? [{ application: one, name, role: 'peer' }] : [{ application: one }, { application: other }];
  return { section: 'relation', relation: { endpoints } };
};

/** Detached storage has no unit, and any of the pool, the mount point and the size may be blank. */
const storageRow: RowReader = (cells, header) => {
  if (!header) return undefined;
  const [first, second] = [cells.take(STORAGE), cells.take(STORAGE)];
  const id = second ?? first;
  if (id === undefined || cells.take(/^(?:filesystem|block|unknown)$/) === undefined) return undefined;
  const place = [0, 1, 2, 3, 4].find((ahead) => STORAGE_STATE.test(cells.peek(ahead)));
  for (let step = 0; step < (place ?? 0); step++) cells.take();
  const status = place === undefined ? blankState() : { value: cells.take() ?? '', message: cells.rest() };
  return { section: 'storage', storage: { id, unit: second === undefined ? undefined : first, status } };
};

const readers: readonly (readonly [Section, RowReader])[] = [
  ['offer', offerRow],
  ['storage', storageRow],
  ['unit', unitRow],
  ['machine', machineRow],
  ['relation', relationRow],
  ['old-relation', oldRelationRow],
  ['app', appRow],
  ['saas', saasRow],
  ['model', modelRow],
];

/** A row of the section that `header` opens or, since headers get lost, one that is plainly of another section. */
export function readRow(line: string, header: Header | undefined): Row | undefined {
  const cells = new Cells(line);
  if (cells.peek(1) === '' || !/^[a-z\d]/i.test(cells.peek())) return undefined;
  for (const [section, read] of readers) {
    const row = read(cells.rewind(), section === header?.section ? header : undefined);
    if (row) return row;
  }
  return undefined;
}
