// `all` through a stand-in for the juju client, which costs little but its waiting.
import assert from 'node:assert';
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { COMMANDS_AT_ONCE } from '../../src/juju/cli-models';
import { program } from './bastion';
import { medians, timed, within } from './measure';

const [MODELS, LATENCY_MS, RUNS] = [150, 400, 3];

/** The controllers and then the models are listed before any model can be read. */
const LISTINGS = 2;

const state = (current) => ({ current, since: '2024-01-01 00:00:00Z' });

const outputs = {
  controllers: { controllers: { main: {} } },
  models: {
    models: Array.from({ length: MODELS }, (_, index) => ({
      name: `admin/m${index}`,
      'model-uuid': `u${index}`,
      'model-type': 'iaas',
    })),
  },
  status: {
    model: { name: 'm', type: 'iaas', version: '3.6.4' },
    machines: { 0: { 'juju-status': state('started') } },
    applications: {
      db: {
        charm: 'db',
        'application-status': state('active'),
        units: {
          'db/0': { 'workload-status': state('active'), 'juju-status': state('idle'), leader: true, machine: '0' },
        },
      },
    },
  },
  table: `Model  Controller  Cloud/Region  Version  SLA          Timestamp
m      main        manual        3.6.4    unsupported  12:00:00Z

App  Version  Status  Scale  Charm  Channel  Rev  Exposed  Message
db            active      1  db                0  no

Unit   Workload  Agent  Machine  Public address  Ports  Message
db/0*  active    idle   0        10.0.0.1
`,
  'debug-log':
    'unit-db-0: 2024-01-01 00:00:00 INFO juju.worker.uniter.operation ran "update-status" hook (via hook dispatching script: dispatch)\n'.repeat(
      1000,
    ),
};

const standIn = `#!/bin/sh
echo "$1" >> "$0.calls"
sleep ${LATENCY_MS / 1000}
case "$*" in *tabular*) exec cat "$0.table" ;; *) exec cat "$0.$1" ;; esac
`;

export async function* clientFleet({ folder }) {
  const juju = join(folder, 'juju');
  writeFileSync(juju, standIn, { mode: 0o700 });
  for (const [name, output] of Object.entries(outputs)) {
    writeFileSync(`${juju}.${name}`, typeof output === 'string' ? output : JSON.stringify(output));
  }
  const env = { ...process.env, PATH: `${folder}${delimiter}${process.env.PATH}` };
  const [ms] = await medians(RUNS, () =>
    timed(async () => {
      const { stdout } = await promisify(execFile)(process.execPath, [program, 'all'], { env });
      assert(stdout.startsWith('🟢') && stdout.includes(`${MODELS} models`), stdout);
    }),
  );
  const calls = readFileSync(`${juju}.calls`, 'utf8').trim().split('\n').length / RUNS;
  const waitingMs = (LISTINGS + Math.ceil((calls - LISTINGS) / COMMANDS_AT_ONCE)) * LATENCY_MS;
  yield {
    ...within(1.25, `all on ${MODELS} models, through the client`, ms, waitingMs, 'of waiting alone'),
    note: `${calls} commands of ${LATENCY_MS} ms, ${COMMANDS_AT_ONCE} at a time.`,
  };
}
