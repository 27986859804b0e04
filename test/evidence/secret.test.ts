import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { ago, snapshot, solo, state } from '../support/snapshots';

const [ID, OTHER] = ['cq0b1qfmp25c7fjuh0kg', 'd0c1q2vmp25c77v0nqj0'];
const login = { name: 'login', type: 'secret', source: 'user', secret: ID };

function findingOf(code, error, { options = [login], secrets, quotable = true } = {}) {
  const record = (module, message) => ({
    entity: 'unit-web-0',
    unit: 'web/0',
    time: ago(1),
    level: 'ERROR',
    module,
    message,
  });
  const frame = `  File "/var/lib/juju/agents/unit-web-0/charm/src/charm.py", line 9, in _login\n    ${code}\n    ~~~^^^`;
  const records = [
    record(
      'unit.web/0.juju-log',
      `Uncaught exception while in charm code:\nTraceback (most recent call last):\n${frame}\n${error}`,
    ),
    record(
      'juju.worker.uniter.operation',
      'hook "start" (via hook dispatching script: dispatch) failed: exit status 1',
    ),
  ];
  const failed = snapshot([solo('web/0', { workload: state('error', 'hook failed: "start"', 1) })], {
    log: { records, quotable },
  });
  const [finding] = diagnose({ ...failed, options: new Map([['web', options]]), secrets }).findings;
  return { ...finding, commands: finding.advice.flatMap(({ commands }) => commands).join('\n') };
}

const READ = 'self.model.get_secret(id=name)';
const DENIED = `ops.model.ModelError: ERROR cannot access secret "${ID}"`;

describe('a hook that fails on a secret', () => {
  it('is shown to lack a grant by the list of secrets, and likely to by the log alone', () => {
    const grant = expect.stringContaining(`juju grant-secret -m prod ${ID} web`);
    expect(findingOf(READ, DENIED, { secrets: [{ id: ID, readers: [] }] })).toMatchObject({
      certainty: 'shown',
      commands: grant,
    });
    expect(findingOf(READ, DENIED)).toMatchObject({
      certainty: 'likely',
      cause: expect.stringContaining('removed, or is not granted'),
      commands: grant,
    });
  });

  it("is told of another application's secret, which no person can grant", () => {
    const { cause, commands } = findingOf(READ, DENIED, {
      options: [],
      secrets: [{ id: ID, owner: 'db', readers: [] }],
    });
    expect(cause).toContain('which db owns and has not granted to it');
    expect(commands).not.toContain('grant-secret');
  });

  it('does not blame an option that names another secret than the log does', () => {
    expect(findingOf(READ, DENIED, { options: [{ ...login, secret: OTHER }] }).cause).not.toContain(OTHER);
  });

  it("is followed from the charm's own words, where they name the secret", () => {
    const { cause, certainty } = findingOf('check()', `ConfigError: The secret 'secret:${ID}' does not exist.`, {
      secrets: [],
    });
    expect([cause, certainty]).toEqual([
      expect.stringContaining(`The option login names secret:${ID}, which does not exist`),
      'shown',
    ]);
  });

  it('names the key that the secret lacks, unless logs are withheld', () => {
    const lacking = (options) => findingOf('return secret.get_content()[KEY]', "KeyError: 'passphrase'", options);
    expect(lacking().cause).toContain(`The option login names secret:${ID}, which lacks the key passphrase`);
    expect(JSON.stringify(lacking({ quotable: false }))).not.toContain('passphrase');
  });

  it('does not blame the secret for a key that other data lacks', () => {
    expect(findingOf('return databag[KEY]', "KeyError: 'passphrase'").cause).not.toContain(ID);
  });
});
