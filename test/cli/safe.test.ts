import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { safeSchema } from '../../src/cli/json/schemas';
import { refusal, run } from '../support/program';
import { scratchFolder } from '../support/scratch';

const status = `Model  Controller  Cloud/Region  Version  SLA          Timestamp
data   east        k8s           3.6.9    unsupported  10:00:00Z

App  Version  Status  Scale  Charm      Channel     Rev  Address     Exposed  Message
db   8.0      active      3  mysql-k8s  8.0/stable  240  10.152.0.1  no

Unit   Workload  Agent  Address   Ports  Message
db/0*  active    idle   10.1.0.1         Primary
db/1   active    idle   10.1.0.2
db/2   active    idle   10.1.0.3
`;

const pods = `NAME   READY   STATUS    RESTARTS   AGE   IP         NODE   NOMINATED NODE   READINESS GATES
db-0   2/2     Running   0          9d    10.1.0.1   a      <none>           <none>
db-1   2/2     Running   0          9d    10.1.0.2   b      <none>           <none>
db-2   2/2     Running   0          9d    10.1.0.3   c      <none>           <none>
`;

const listOf = (kind, item) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [{ kind, ...item }] }, null, 2);

const budgets = listOf('PodDisruptionBudget', {
  metadata: { name: 'db', namespace: 'data' },
  spec: { selector: { matchLabels: { 'app.kubernetes.io/name': 'db' } } },
  status: { disruptionsAllowed: 0 },
});

function safe(words, files = {}) {
  const folder = scratchFolder();
  const all = { 'status.txt': status, 'pods.txt': pods, ...files };
  for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
  return run(['safe', 'data', ...words.split(' '), '--from', folder]);
}

it.each([
  ['drain b', {}, 0, 'safe', [['b']]],
  ['drain a', {}, 1, 'disrupts', [['a']]],
  ['drain b', { 'pdb.json': budgets }, 1, 'disrupts', [['b']]],
  ['reboot db/0 db/1', {}, 1, 'unsafe', [['db/1'], ['db/0']]],
  ['refresh db', {}, 1, 'disrupts', []],
])('%s, case %#, from saved files', async (words, files, code, verdict, order) => {
  const result = await safe(`${words} --format json`, files);
  const json = safeSchema.parse(JSON.parse(result.stdout));
  expect([result.code, json]).toMatchObject([code, { verdict, order, reasons: [{ application: 'db', verdict }] }]);
});

it('names who depends on what pauses, in other models too', async () => {
  const blog = `Model  Controller  Cloud/Region  Version  SLA          Timestamp
blog   east        lxd           3.6.9    unsupported  10:00:00Z

SAAS  Status  Store  URL
sql   active  east   admin/data.db

App  Version  Status  Scale  Charm  Channel  Rev  Exposed  Message
web           active      1  web    stable     1  no

Unit    Workload  Agent  Machine  Public address  Ports  Message
web/0*  active    idle   0        10.0.0.1

Machine  State    Address   Inst id  Base          AZ  Message
0        started  10.0.0.1  i-0      ubuntu@22.04      Running

Integration provider  Requirer      Interface     Type     Message
sql:database          web:database  mysql_client  regular
`;
  expect((await safe('reboot db/0', { 'blog.txt': blog })).stdout).toContain('Needed by web in east:blog');
});

it('does not take a list of machines for a model in which nothing runs', async () => {
  const machines = `Model  Controller  Cloud/Region  Version  SLA          Timestamp
data   east        lxd           3.6.9    unsupported  10:00:00Z

Machine  State    Address   Inst id  Base          AZ  Message
0        started  10.0.0.1  i-0      ubuntu@22.04      Running
`;
  const { code, stdout } = await safe('reboot 0', { 'status.txt': machines, 'pods.txt': '' });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^⚪ Unknown: .*only part of a status/s)]);
});

it.each([
  ['$ juju status db', /^⚪ Unknown: .*filters it/s],
  ['ubuntu@bastion:~$ juju status -m data --relations db/0 db/1 db/2', /^⚪ Unknown: .*filters it/s],
  ['$ juju status | grep -v web', /^⚪ Unknown: .*filters it/s],
  ['$ juju status -m data --format tabular --relations 2>&1 | tee status.txt', /^🟢 Safe: .*with no filter/s],
  ['$ juju status db\nERROR interrupted\n$ juju status', /^🟢 Safe: .*with no filter/s],
  ['', /^🟢 Safe: .*with no filter/s],
])('reads from the command "%s" whether a status is whole', async (command, answer) => {
  expect((await safe('reboot db/1', { 'status.txt': `${command}\n${status}` })).stdout).toMatch(answer);
});

it('prints the verdict first', async () => {
  expect((await safe('drain b')).stdout).toMatch(/^🟢 Safe: drain b · east:data\n/);
});

it.each([
  ['drain z', /No node “z” is known/],
  ['remove db', /Say what you mean to do/],
])('refuses %s', async (words, message) => {
  expect(await safe(words)).toEqual(refusal(message));
});
