import { knowledge } from 'virtual:knowledge';
import { describe, expect, it } from 'vitest';
import { fillAdvice } from '../../src/knowledge/advice';
import { clientVersions, commandsWithin, onJuju, refusedAdvice, refusedCommands } from '../support/command-lines';
import { examineIncident, incidentsIn } from '../support/incidents';
import { describeShared, sharedPath } from '../support/shared';
import { snapshot, solo } from '../support/snapshots';

// The commands of each check and each remedy are held to the same table by `describeCheck` and `remedyFor`.

describe('the table of verbs and flags', () => {
  it.each([
    ['juju integrate a b', '2.9.60', 'no verb integrate'],
    ['juju run -m prod a/0 resume --wait 1m', '2.9.60', 'no flag --wait'],
    ['juju run-action a/0 resume', '3.6.28', 'no verb run-action'],
    ['juju debug-log --lines 50 --no-tail | grep x', '3.6.28', '--lines with --no-tail'],
    ['juju status --watch=5s', '4.0.15', 'no flag --watch'],
    ['juju exec --unit a/0 df -P', '4.0.15', 'no flag -P'],
    ['juju status && kubectl -n prod logs a-0 --container', '4.0.15', 'no value for --container'],
  ])('refuses %s on %s', (line, version, why) => {
    expect(refusedCommands([line], version)).toEqual([expect.stringContaining(why)]);
  });

  it("leaves alone a remote command's flags, and quoted text", () => {
    const lines = ['juju ssh a/0 df -h', 'juju exec --unit a/0 -- df -P', "juju config a 'motd=a | juju --b'"];
    expect(refusedCommands(lines)).toEqual([]);
  });
});

describe.each(clientVersions)('on Juju %s', (version) => {
  it('every command of the knowledge files is one that its client takes', () => {
    const templates = [...new Set(commandsWithin(knowledge))];
    const captures = Object.fromEntries(
      templates.flatMap((each) => each.match(/(?<=\{)[a-z]+/g) ?? []).map((name) => [name, '1']),
    );
    const filled = templates.map((template) =>
      [
        snapshot([solo('app/0', { machine: '0' }, { channel: 'stable' })]),
        snapshot([solo('app/0')], { type: 'caas' }),
      ].flatMap((model) => {
        const { units } = model.status.applications[0];
        const occasion = { snapshot: onJuju(model, version), application: 'app', units, captures };
        return commandsWithin(
          fillAdvice(occasion, [{ title: '', risk: 'read', commands: [template.replace('{primary}', '{unit}')] }]),
        );
      }),
    );

    expect(templates.length).toBeGreaterThan(100);
    // The rules are written for Juju 3. Another version goes without the commands that it lacks.
    if (version.startsWith('3.')) expect(templates.filter((_, index) => filled[index].length === 0)).toEqual([]);
    expect(refusedCommands(filled.flat(), version)).toEqual([]);
  });
});

describeShared('the advice on each incident', 'incidents', () => {
  it('has only commands that the clients take', async () => {
    for (const name of incidentsIn(sharedPath('incidents'))) {
      const incident = await examineIncident(sharedPath('incidents', name));
      expect.soft(refusedAdvice(incident.snapshot), name).toEqual([]);
    }
  });
});
