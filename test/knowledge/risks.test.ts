import { knowledge } from 'virtual:knowledge';
import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { kindOfTemplate } from '../../src/knowledge/advice-kind';
import { machine, members, relation, snapshot, solo, state } from '../support/snapshots';
import { agentLost } from '../support/troubles';

const saying = (value, message = '') => ({ workload: state(value, message, 360), agent: state('idle', '', 360) });
const adviceOn = (model) => diagnose(model).findings.flatMap(({ advice }) => advice);
const commandsOn = (model) => adviceOn(model).flatMap(({ commands }) => commands);

function cluster(charm, units, { channel, endpoints, others = [], ...parts } = {}) {
  const type = charm.endsWith('-k8s') ? 'caas' : 'iaas';
  const machines = type === 'iaas' ? units.map((_, id) => machine(String(id))) : [];
  return snapshot([members('app', units, { charm, channel, endpoints }), ...others], { type, machines, ...parts });
}

const READS =
  /^(juju (status|debug-log|show-\w+|storage|resources|secrets|spaces|actions|model-config)|juju config [^=]*$(?<!--reset .*)|juju (ssh|exec) .* (journalctl|tail|df|ls|lsblk|lsb_release|ss|ip|apt-cache|openssl|pg_lsclusters|--failed|snap (logs|services|changes|info|list)|k8s (status|kubectl get)|ceph health|list)\b|kubectl (-n \S+ )?(get|describe|logs|exec)|vault (status|operator raft list-peers)|curl |openstack port list|kafka-topics\.sh)/;

/** These set, add or start something, and stop nothing on another unit. */
const REPAIRS =
  /^(juju (config|trust|relate|attach-\w+|add-unit|add-secret|grant-secret|upgrade-machine)|juju ssh .* systemctl (start|enable)|juju refresh .* --revision|juju remove-relation -m \S+ \S+:\S+ CLIENT|vault operator unseal|sudo sysctl|kubectl .* edit pvc)/;

const stepsOf = (rule) => [rule, ...(rule.beside ?? [])].flatMap(({ advice = [] }) => advice);

const libraryUsers = [
  ['mysql', /^upgrade-|^unhealthy-after|^unit-upgrading/],
  ['postgresql-k8s', /^refresh-waits-on|^refreshed-unit-|^upgrade-(failed|unit|in)|^unit-(upgrading|not-yet)/],
  ['keystone', /paused|series|services-not/],
];

/** Each charm, with the rules of its file and of its libraries that it can show. */
const charms = knowledge.families.flatMap((family) =>
  family.charms.map(({ name, tracks, toldBy }) => {
    const [, used] = libraryUsers.find(([user]) => user === name) ?? [];
    const rules = [
      ...family.rules.filter((rule) => rule.charms?.includes(name) ?? true),
      ...knowledge.libraries.filter(({ id }) => used?.test(id)),
    ];
    const ratingOf = (action) => family.actions?.[action] ?? knowledge.actions[action];
    return { name, family, rules, ratingOf, parts: { channel: tracks?.[0], endpoints: toldBy && [toldBy] } };
  }),
);

it('rates every step that does more than read, set or start', () => {
  const rules = [...knowledge.families.flatMap((each) => each.rules), ...knowledge.libraries, ...knowledge.vocabulary];
  const unrated = rules
    .flatMap(stepsOf)
    .filter((step) => step.risk === undefined && kindOfTemplate(step).actions === undefined)
    .flatMap(({ commands }) => commands)
    .filter((command) => !READS.test(command) && !REPAIRS.test(command));
  expect(unrated).toEqual([]);
});

describe('each step that can stop or lose something, beside a peer in each other state of its charm', () => {
  const GATED = ['rollout', 'disruptive', 'dangerous'];
  const cases = charms.flatMap((charm) =>
    charm.rules.flatMap((rule) =>
      (rule.advice ?? []).flatMap((step) => {
        const { actions = [] } = kindOfTemplate(step);
        const word = actions[0] ?? /operator init|systemctl restart/.exec(step.commands.join())?.[0];
        const isGated = GATED.includes(step.risk ?? charm.ratingOf(actions[0]));
        const applies = step.only === undefined || (step.only === 'kubernetes') === charm.name.endsWith('-k8s');
        return isGated && applies ? [{ charm, rule, word }] : [];
      }),
    ),
  );

  function peersThatAllow({ charm, rule, word }) {
    const shown = ({ examples: [{ status, message }] }) => saying(status, message);
    const peers = [
      ...charm.rules
        .filter((each) => each.means !== 'fine')
        .map((each) => [each === rule ? 'same' : each.id, shown(each)]),
      ['active', saying('active')],
      ['lost', agentLost],
      ['failed-hook', saying('error', 'hook failed: "start"')],
      ['unheard-of', saying('blocked', 'Out of cheese')],
      ['dying', { ...saying('active'), life: 'dying' }],
    ];
    const runs = (command) => !command.includes(' show-action ') && `${command} `.includes(` ${word} `);
    const isAdvised = (peer) =>
      // The peer's own finding may advise the same step for its own state.
      diagnose(cluster(charm.name, [shown(rule), shown(rule), peer], { ...charm.parts, relations: undefined }))
        .findings.filter(({ units }) => units.includes('app/0'))
        .some(({ advice }) => advice.some(({ commands }) => commands.some(runs)));
    return peers.flatMap(([name, peer]) => (isAdvised(peer) ? name : []));
  }

  it('is advised only beside the states that are listed', async () => {
    const lines = cases.map(
      (each) => `${each.charm.name}, ${each.rule.id}, ${each.word}: ${peersThatAllow(each).join(' ')}\n`,
    );
    expect(lines.filter((line) => /failed-hook|unheard-of|dying|: \n/.test(line))).toEqual([]);
    await expect(lines.join('')).toMatchFileSnapshot('risks.txt');
  });
});

describe('a Vault unit that asks to be initialised', () => {
  const asks = saying('blocked', 'Please initialize Vault');

  it.each([
    ['vault', '1.16', asks, 'Please unseal Vault'],
    ['vault-k8s', '1.16', asks, 'Please authorize charm (see `authorize-charm` action)'],
    ['vault', '1.8', saying('blocked', 'Vault needs to be initialized'), 'Unit is sealed'],
  ])('is told to join a cluster that exists, for %s %s', (charm, channel, own, message) => {
    const { findings } = diagnose(cluster(charm, [own, saying('blocked', message)], { channel }));
    expect(findings.find(({ units }) => units.includes('app/0')).cause).toContain('already initialised');
  });

  it('is not initialised on the strength of a paste that lacks its peers', () => {
    expect(commandsOn(cluster('vault-k8s', [asks], { unitsOmitted: true })).join()).not.toContain('operator init');
  });

  it('is given the CA, and on Kubernetes the name in its certificate', () => {
    expect(commandsOn(cluster('vault-k8s', [{ ...asks, address: '10.1.0.5' }]))).toContain(
      'vault operator init -address=https://10.1.0.5:8200 -ca-cert=vault.pem -tls-server-name=app-0.app-endpoints.prod.svc.cluster.local',
    );
  });
});

describe('a step that is withheld', () => {
  it('names the peer in its way, and shows how to read about the action', () => {
    const units = [saying('active', 'Vault running as non-HA'), saying('blocked', 'Out of cheese')];
    expect(adviceOn(cluster('vault', units, { channel: '1.8' }))).toContainEqual({
      title: 'Look at app/1 first: restart is not known to be safe while it reads blocked, “Out of cheese”',
      commands: ['juju show-action -m prod app restart'],
    });
  });

  it('is one whose action the deployed revision lacks', () => {
    const charms = new Map([['app', { subordinate: false, endpoints: [], actions: ['backup'] }]]);
    const commands = commandsOn(cluster('ledger', [saying('blocked', 'Unit paused.')], { charms }));
    expect(commands).toContain('juju actions -m prod app');
    expect(commands.join()).not.toContain('resume');
  });
});

it('rejoins a member while its peers serve, although they say that they are degraded', () => {
  const outside = saying('blocked', 'Cluster is inaccessible from this instance.');
  const online = (mode) => saying('active', `Unit is ready: Mode: ${mode}, Cluster is NOT tolerant to any failures.`);
  const commands = commandsOn(cluster('mysql-innodb-cluster', [online('R/W'), outside, online('R/O')]));
  expect(commands.join()).toContain('rejoin-instance');
});

it('rolls an upgrade back in the order of its guide', () => {
  const failed = saying('blocked', 'upgrade failed. Check logs for rollback instruction');
  expect(commandsOn(cluster('mysql-k8s', [saying('active', 'Primary'), failed]))).toEqual([
    'juju debug-log -m prod --replay --no-tail --include app',
    'juju run -m prod app/leader pre-upgrade-check',
    'juju refresh -m prod app --revision EARLIER-REVISION',
    'juju run -m prod app/leader resume-upgrade',
  ]);
});

it.each([
  ['14/stable', 'plugin_NAME_enable'],
  ['16/stable', 'plugin-NAME-enable'],
])('spells an option as the related database on %s does', (channel, option) => {
  const model = cluster('pgbouncer', [saying('blocked', 'remote app requested extensions')], {
    others: [solo('db/0', saying('active', 'Primary'), { charm: 'postgresql', channel }), solo('postgresql/0')],
    relations: [relation('db:database', 'app:backend-database')],
  });
  expect(commandsOn(model).filter((each) => each.includes('plugin'))).toEqual([
    `juju config -m prod db ${option}=true`,
  ]);
});
