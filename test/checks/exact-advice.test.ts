import { describe, expect, it } from 'vitest';
import { diagnose } from '../../src/checks/diagnose';
import { snapshot, solo } from '../support/snapshots';
import { blocked } from '../support/troubles';

function findingFor(message, charm?, parts = {}) {
  const charms = charm && new Map([['web', { subordinate: false, endpoints: [], ...charm }]]);
  const [finding] = diagnose(snapshot([solo('web/0', blocked(message))], { charms, ...parts })).findings;
  return { ...finding, commands: finding.advice.flatMap(({ commands }) => commands) };
}

describe('the step that a charm with no file asks for', () => {
  it.each([
    ['Run the create-admin action on the leader', 'juju show-action -m prod web create-admin'],
    ["Use 'activate' action to go on", 'juju show-action -m prod web activate'],
    ['site_url is not set', 'juju config -m prod web'],
    ["Missing resources: ['licence-file']", 'juju attach-resource -m prod web licence-file=FILE'],
    ['Deploy it with --trust', 'juju trust -m prod web'],
    ['Missing integration pg-database', 'juju relate -m prod web APPLICATION'],
  ])('is exact for "%s"', (message, command) => {
    expect(findingFor(message).commands).toContain(command);
  });

  it.each([
    'Run the format-disks action to continue',
    'Please run `drop-database`',
    'juju run web/0 rotate-keys',
    'Do not run the rotate-keys action until the backup is done',
    'Never run `resume-refresh` on leader now',
    'Do not reboot yet: reboot required after the backup',
    'Remove the db relation and add it again',
    'Please do not relate it to an ingress',
    'Do not trust this unit: juju trust was revoked',
  ])('changes nothing for "%s"', (message) => {
    expect(findingFor(message).commands.join('\n')).not.toMatch(/^juju (run|ssh|remove|add|relate|trust)/m);
  });

  it('points to a command in the message, and does not print it as a step', () => {
    const { advice, commands } = findingFor('Conflict: remove this charm using `juju remove-application web`');
    expect(advice[0].title).toContain('Its message gives a command');
    expect(commands.join()).not.toContain('remove-application');
  });

  it('repeats a warning against an action', () => {
    expect(findingFor("Don't run the rotate-keys action yet").avoid).toContain('rotate-keys');
  });

  it.each([
    'Invalid HAProxy configuration: the ingress-tcp relation is required',
    "Missing parameters: ['access-key', 'secret-key']",
    'site_url is not set',
  ])('names no option or endpoint that it does not know, for "%s"', (message) => {
    expect(findingFor(message).commands.join()).not.toMatch(/=VALUE|web:/);
  });

  it("takes the name from the charm's metadata, and gives none that is not there", () => {
    expect(findingFor('site_url is not set', { options: ['site-url'] }).commands).toContain(
      'juju config -m prod web site-url=VALUE',
    );
    expect(findingFor('Run the create-admin action', { actions: ['backup'] }).commands.join()).not.toContain(
      'create-admin',
    );
  });

  it.each([
    ['unset', 'The option site-url is not set.', 'shown'],
    ['default', 'The option site-url is still at its default.', 'likely'],
    ['user', 'A person has set the option site-url, and the charm does not accept that.', 'likely'],
  ])('says that an option is %s', (source, cause, certainty) => {
    const model = snapshot([solo('web/0', blocked('Invalid config: site_url'))]);
    const options = new Map([['web', [{ name: 'site-url', type: 'string', source }]]]);
    expect(diagnose({ ...model, options }).findings).toMatchObject([{ cause, certainty }]);
  });

  it("tells an action's parameters from options", () => {
    const message = "Missing parameters: ['access-key', 'secret-key']";
    const parameters = { 'sync-credentials': ['access-key', 'secret-key'].map((name) => ({ name, required: true })) };
    expect(findingFor(message, { options: ['bucket'] }).cause).toContain('which are not among its options.');
    expect(findingFor(message, { options: ['bucket'], parameters })).toMatchObject({
      cause: expect.stringContaining('the action sync-credentials takes them'),
      commands: expect.arrayContaining(['juju show-action -m prod web sync-credentials']),
    });
  });

  it("never makes an option or a second command of a message's words", () => {
    for (const service of ['--all', '-x;reboot']) {
      expect(findingFor(`Services not running that should be: ${service}`).commands.join()).not.toMatch(
        /--all|-x|reboot/,
      );
    }
  });

  it('names no application to the Juju 4.0 that cannot filter its status', () => {
    expect(findingFor('Not enough units', undefined, { version: '4.0.5' }).commands).toContain('juju status -m prod');
  });
});
