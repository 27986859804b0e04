// A status as the `juju` client prints it.

const byKey = (items, key, value) => Object.fromEntries(items.map((item) => [item[key], value(item)]));

/** As in `02 May 2024 09:00:00Z`. */
const clientTime = (iso) => `${new Date(iso).toUTCString().slice(5, -4)}Z`;

const state = ({ value, message, since }, more = {}) => ({
  current: value,
  message: message || undefined,
  since: since && clientTime(since),
  ...more,
});

function relationsByApplication({ relations = [] }) {
  const all = {};
  for (const { endpoints, interface: kind } of relations) {
    for (const [own, other] of [endpoints, endpoints.toReversed()]) {
      const related = { 'related-application': other.application, interface: kind, scope: 'global' };
      ((all[own.application] ??= {})[own.name] ??= []).push(related);
    }
  }
  return all;
}

export function clientStatus(status) {
  const { name, type, version } = status.model;
  const relations = relationsByApplication(status);
  const unit = ({ workload, agent, life, leader, machine, address, providerId }) => ({
    'workload-status': state(workload),
    'juju-status': state(agent, { version, life: life === 'alive' ? undefined : life }),
    leader: leader || undefined,
    machine,
    [type === 'caas' ? 'address' : 'public-address']: address,
    'provider-id': providerId,
  });
  return {
    model: { name, type, controller: 'main', cloud: 'cloud', version },
    machines: byKey(status.machines, 'id', ({ id, agent, instance }) => ({
      'juju-status': state(agent, { version }),
      hostname: `juju-0a1b2c-${id}`,
      'instance-id': `i-${id}`,
      'machine-status': state(instance),
      series: 'focal',
    })),
    applications: byKey(status.applications, 'name', (application) => ({
      charm: application.charm,
      'charm-name': application.charm,
      'charm-rev': 7,
      scale: application.scale,
      'application-status': state(application.status),
      relations: relations[application.name],
      units: byKey(application.units, 'name', unit),
      'endpoint-bindings': Object.fromEntries(['', ...application.endpoints].map((endpoint) => [endpoint, 'alpha'])),
    })),
    controller: { timestamp: `${status.takenAt.slice(11, 19)}Z` },
  };
}

function section(header, rows) {
  if (rows.length === 0) return [];
  const widths = header.map((title, at) => rows.reduce((most, row) => Math.max(most, row[at].length), title.length));
  const line = (cells) =>
    cells.map((cell, at) => (at < cells.length - 1 ? cell.padEnd(widths[at] + 2) : cell)).join('');
  return [[header, ...rows].map(line).join('\n')];
}

/** Of a model on machines. */
export function statusTable({ model, takenAt, applications, machines, relations = [] }) {
  const application = ({ name, status, units, charm }) => [
    name,
    '',
    status.value,
    `${units.length}`,
    charm,
    '',
    '7',
    'no',
    status.message,
  ];
  const unit = ({ name, leader, workload, agent, machine, address }) => [
    `${name}${leader ? '*' : ''}`,
    workload.value,
    agent.value,
    machine,
    address,
    '',
    workload.message,
  ];
  const machine = ({ id, agent, instance }) => [
    id,
    agent.value,
    '192.0.2.1',
    `i-${id}`,
    'focal',
    'nova',
    instance.message,
  ];
  const relation = ({ endpoints, interface: kind, status }) => [
    ...endpoints.map((end) => `${end.application}:${end.name}`),
    kind,
    'regular',
    status.value === 'joined' ? '' : status.value,
  ];
  const heading = [model.name, 'main', 'cloud/region', model.version, 'unsupported', `${takenAt.slice(11, 19)}Z`];
  const units = applications.flatMap((each) => each.units);
  return [
    ...section('Model,Controller,Cloud/Region,Version,SLA,Timestamp'.split(','), [heading]),
    ...section('App,Version,Status,Scale,Charm,Channel,Rev,Exposed,Message'.split(','), applications.map(application)),
    ...section('Unit,Workload,Agent,Machine,Public address,Ports,Message'.split(','), units.map(unit)),
    ...section('Machine,State,Address,Inst id,Series,AZ,Message'.split(','), machines.map(machine)),
    ...section('Relation provider,Requirer,Interface,Type,Message'.split(','), relations.map(relation)),
  ].join('\n\n');
}
