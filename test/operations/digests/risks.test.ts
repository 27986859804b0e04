import { expect, it } from 'vitest';
import { risksToTell } from '../../../src/operations/digests/risks';
import { MINUTE, startBot } from '../../support/bot';
import { fleet, site } from '../../support/fleet';

it('ends a healthy digest with a risk once, for all the models that share it', async () => {
  const behind = (name) => ({ ...site(name), version: '3.6.9' });
  const { operator, pass } = await startBot(fleet(['east', behind('app'), behind('wiki'), site('shop')]));
  const digest = async () => {
    await operator.type('digest now');
    await pass(MINUTE);
    return operator.texts().findLast((text) => text.includes('3 models'));
  };
  expect(await digest()).toMatch(/^🟢[^]*Risks.*\n.*app and .*wiki\*: Juju 3.6.9 is behind its controller's 3.6.28/);
  expect(await digest()).not.toContain('Risks');
});

const model = { uuid: 'u' };
const risks = (...keys) => keys.map((key) => ({ key, text: key }));

function tell(reading, heard) {
  const told = risksToTell([{ model, ...reading }], () => heard);
  return { said: told.rows.map(({ text }) => text), heard: told.heard.get('u'), untold: told.untold };
}

it.each([
  ['tells a changed risk, and forgets the old one', { risks: risks('b') }, { said: ['b'], heard: ['b'] }],
  ['remembers the risks of a model that was not read', {}, { said: [], heard: ['a'] }],
  ['remembers those of a model whose pods were not read', { risks: [], partial: 'No answer.' }, { heard: ['a'] }],
])('%s', (_, reading, expected) => {
  expect(tell(reading, ['a'])).toMatchObject(expected);
});

it('keeps for the next digest what this one has no room for', () => {
  const many = { risks: risks(...'abcdefghijkl') };
  const first = tell(many, []);
  expect([first.untold, tell(many, first.heard).said]).toEqual([2, ['k', 'l']]);
});
