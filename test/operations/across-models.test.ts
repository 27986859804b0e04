import { describe, expect, it } from 'vitest';
import { foldIncidents } from '../../src/operations/incidents/across-models';
import { newIncident } from '../../src/operations/incidents/record';
import { pki, portal } from '../../src/sandbox/simulation/models/pki';
import { SECOND, startBot } from '../support/bot';
import { fleet } from '../support/fleet';
import { like, watching } from '../support/watching';

const onlyPortal = { access: [{ models: ['portal'], look: { everyone: true } }] };

async function answerTo(command, config = {}) {
  const { operator, pass } = await startBot({ ...fleet(['east', pki(), portal()]), config });
  await operator.type(command);
  await pass(10 * SECOND);
  return operator.texts().join('\n');
}

describe('a model that waits for an offer', () => {
  it("is told the offering model's cause and fix", async () => {
    expect(await answerTo('portal')).toMatch(
      /offer of vault in east:admin\/pki.*3 units are sealed[^]*-m east:admin\/pki/,
    );
  });

  it('is told only what its own status shows, where the asker may not look there', async () => {
    const report = await answerTo('portal', onlyPortal);
    expect(report).toMatch(/east:admin\/pki is blocked: “Please unseal Vault”/);
    expect(report).not.toMatch(/vault\/0|3 units|10\.5\./);
  });

  it("is told the same where the offering model's rule names a deleted user group", async () => {
    const access = [...onlyPortal.access, { models: ['pki'], look: { groups: ['S0DELETED'] } }];
    const report = await answerTo('portal', { access });
    expect(report).toMatch(/east:admin\/pki is blocked: “Please unseal Vault”/);
    expect(report).not.toMatch(/vault\/0|3 units|10\.5\./);
  });

  it.each(['all', 'digest now'])('has one line in %s, at the cause', async (command) => {
    const list = await answerTo(command);
    expect(list).toMatch(/\*pki\* · vault: 3 units are sealed; it holds up web in east:admin\/portal/);
    expect(list).not.toContain('*portal*');
  });

  it.each(['all', 'digest now'])('keeps its own line in %s for someone who cannot see the cause', async (command) => {
    expect(await answerTo(command, onlyPortal)).toContain('*portal* · ca: the consumed offer has been blocked');
  });

  it('shows the offer, and marks the relation to it', async () => {
    expect(await answerTo('show portal ca')).toMatch(/\*Offer:\* admin\/pki\.vault\n\*Status:\* blocked for 3 hours/);
    expect(await answerTo('show portal web')).toContain('certificates ↔ ca:vault-pki · offer admin/pki.vault, blocked');
  });
});

describe('a watch', () => {
  async function postsOf(...commands) {
    const { looks, posts } = await watching(commands, [['east', pki(), portal()]]);
    await looks(3);
    return posts();
  }

  it('of both models gives one alert, at the cause', async () => {
    expect(await postsOf('watch *')).toEqual(like(/3 units are sealed[^]*Holds up:\* web in east:admin\/portal/));
  });

  it('of the consumer alone alerts on the offer', async () => {
    expect(await postsOf('watch portal')).toEqual(like(/consumed offer has been blocked/));
  });

  it('keeps the alert that mentions someone whom the cause does not', async () => {
    const posts = await postsOf('watch pki', 'watch portal <@U0APPROVER> warnings');
    expect(posts).toHaveLength(2);
    expect(posts.filter((text) => text.includes('<@U0APPROVER>'))).toEqual(like(/consumed offer/));
  });
});

describe('an incident that one look alone has seen', () => {
  const incident = (name, severity, ties) => {
    const model = { uuid: name, controller: 'east', owner: 'admin', name, type: 'iaas' };
    const alarm = {
      check: 'workload-status',
      applications: [name],
      sources: [],
      severity,
      summary: name,
      since: 0,
      ties,
    };
    return { ...newIncident({ model }, alarm, 'survey'), lasting: true };
  };
  const awaits = [{ name: 'ca', url: 'admin/pki.vault', keys: ['vault'], applications: ['web'] }];
  const cause = incident('pki', 'warning', { offered: [['vault', 'vault']] });
  const effect = incident('portal', 'critical', { awaits });
  const folded = (...all) => foldIncidents(all, [cause.model, effect.model]).map(({ alarm }) => alarm.severity);

  it('neither hides its effect nor worsens its cause, as a lasting one does', () => {
    expect(folded(cause, effect)).toEqual(['critical']);
    expect(folded({ ...cause, lasting: false }, effect)).toEqual(['warning', 'critical']);
    expect(folded(cause, { ...effect, lasting: false })).toEqual(['warning', 'critical']);
  });
});
