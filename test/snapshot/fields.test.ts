import { knowledge } from 'virtual:knowledge';
import { describe, expect, it } from 'vitest';
import { snapshotOfTexts } from '../support/saved';
import { savedSnapshot } from '../../src/app/saved/snapshot';
import { openKubectl } from '../../src/kubernetes/kubectl/read';
import { readStatus } from '../../src/juju/status/read';
import { namespaceSchema } from '../../src/snapshot/cluster';
import { statusSchema } from '../../src/snapshot/status';
import { maskMessage, maskSecrets } from '../../src/text/mask';
import { matchLog } from '../../src/knowledge/matcher';
import { fixture } from '../support/statuses';

const ADDRESS = 'postgresql://web:hunter2@db/web';
const kubectl = (name) => fixture(`kubectl/${name}`);
const pods = kubectl('pods.json').replaceAll('"notes"', '"depot"');
const withStatus = (text) => snapshotOfTexts([kubectl('status.txt'), text], 0);

/** Gives every message of a document, whatever its format calls one, the secret. */
const leaking = (json) =>
  JSON.stringify(JSON.parse(json, (key, value) => (/^(?:message|info)$/.test(key) ? ADDRESS : value)));

describe('a secret in a message', () => {
  it.each([
    ['a table', () => readStatus(fixture('status/machines.txt').replace('Primary', ADDRESS))],
    ['YAML', () => readStatus(fixture('status/machines.yaml').replace(/message: .*/g, `message: ${ADDRESS}`))],
    ['a FullStatus', () => readStatus(leaking(fixture('status/machines.fullstatus.json')))],
    ['pods', () => withStatus(pods.replace('"reason": "PodInitializing"', `"message": "${ADDRESS}"`))],
    ['events', () => withStatus(leaking(kubectl('events.json')).replaceAll('"notes"', '"depot"'))],
    ['a description', () => withStatus(kubectl('describe.txt').replace(/^( +Warning .*)$/gm, `$1 ${ADDRESS}`))],
    [
      'a table of events',
      () => withStatus(`LAST SEEN  TYPE  REASON  OBJECT  MESSAGE\n2m  Warning  Failed  pod/api-0  ${ADDRESS}`),
    ],
    [
      'nodes',
      () => {
        const conditions = [{ type: 'Ready', status: 'False', message: ADDRESS }];
        return withStatus(JSON.stringify({ kind: 'Node', metadata: { name: 'n1' }, status: { conditions } }));
      },
    ],
    [
      "a proxy's status",
      () => statusSchema.parse(JSON.parse(leaking(JSON.stringify(readStatus(fixture('status/machines.yaml')))))),
    ],
    [
      "a proxy's namespace",
      () => namespaceSchema.parse(JSON.parse(leaking(JSON.stringify(withStatus(kubectl('describe.txt')).namespace)))),
    ],
  ])('is masked in %s', (_, read) => {
    const all = JSON.stringify(read());
    expect(all).toContain('postgresql://web:[masked]@db/web');
    expect(all).not.toContain('hunter2');
  });

  it('is masked in the refusal that quotes it', () => {
    expect(() => readStatus(`ERROR cannot reach ${ADDRESS}`)).toThrow(/web:\[masked\]@db/);
  });
});

describe('masking changes no diagnosis', () => {
  const { families, libraries, vocabulary, logLines, bugs } = knowledge;
  const wording = [...libraries, ...vocabulary];

  it("of the knowledge files' messages", () => {
    const rules = [...wording, ...families.flatMap((family) => family.rules)];
    const messages = rules.flatMap(({ examples }) => examples.map(({ message }) => message));
    expect(messages.length).toBeGreaterThan(0);
    expect(messages.filter((message) => maskMessage(message) !== message)).toEqual([]);
  });

  it("of the knowledge files' log lines", () => {
    for (const rules of [logLines, bugs, ...families.map((family) => family.exceptions ?? [])]) {
      for (const { log } of rules.flatMap(({ examples }) => examples)) {
        const [masked, plain] = [maskSecrets(log), log].map((text) => matchLog(rules, text));
        expect([masked?.rule.id, masked?.captures], log).toEqual([plain?.rule.id, plain?.captures]);
      }
    }
  });
});

describe('a name that is not allowed', () => {
  const yaml = fixture('status/machines.yaml');

  it.each([
    ['an application', yaml.replaceAll(/\bdb\b/g, '--all'), /"--all(?:\/0)?": Juju allows no such name/],
    ['a unit', yaml.replace('db/1:', 'db/-1:'), /"db\/-1": Juju allows no such name/],
    ['a machine', yaml.replace(/machine: "?0"?/, 'machine: --force'), /"--force.*": Juju allows no such name/],
    ['a shell command', yaml.replaceAll(/\bdb\b/g, 'db;ls'), /"db;ls(?:\/0)?": Juju allows no such name/],
    ['a model', yaml.replace(/name: .*/, 'name: --all'), /"--all": it would be read as an option/],
    [
      'a hidden dash',
      JSON.stringify({ model: { name: '\u200B-A', version: '3.6.9' }, applications: {} }),
      /read as an option/,
    ],
    [
      'a charm in a table',
      fixture('status/machines.txt').replace('postgresql ', '--trust '),
      /"--trust": it would be read as an option/,
    ],
  ])('is refused in a status: %s', (_, text, message) => {
    expect(() => readStatus(text)).toThrow(message);
  });

  it.each([
    ['a container', pods.replaceAll('"juju-pod-init"', '"--all"')],
    ['a described node', kubectl('describe.txt').replace(/^Node: .*/m, 'Node: --all')],
    ['a node', JSON.stringify({ kind: 'Node', metadata: { name: '--all' }, status: {} })],
  ])("is refused in kubectl's output: %s", (_, text) => {
    const status = readStatus(kubectl('status.txt'));
    const read = () => savedSnapshot({ status, kubectl: [openKubectl(text).of('depot')], logs: [] }, 0);
    expect(read).toThrow(/"--all": (?:Kubernetes allows no|it would be read as an option)/);
  });

  it("is refused in a proxy's reply", () => {
    const reply = JSON.stringify(readStatus(yaml)).replace('"db/1"', '"--all/1"');
    expect(statusSchema.safeParse(JSON.parse(reply)).error.issues).toMatchObject([{ message: /Juju allows no such/ }]);
  });

  it('costs only itself in an annotation, which anyone may write', () => {
    const metadata = { name: 'api-0', annotations: { 'unit.juju.is/id': '--all' } };
    const { namespace } = withStatus(JSON.stringify({ kind: 'Pod', metadata, status: {} }));
    expect(namespace.pods).toMatchObject([{ name: 'api-0', unit: undefined }]);
  });
});
