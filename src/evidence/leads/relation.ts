// A relation hook or a frame in a charm library, to the application at the relation's far end and what that has sent.
import { juju } from '../../snapshot/commands';
import { farApplicationIn } from '../../snapshot/juju-messages';
import { linksOf } from '../../snapshot/links';
import { listOf } from '../../text/wording';
import type { Candidate } from '../candidates';
import { textAround, type Inquiry, type Lead } from '../lead';
import { charmFrameOf } from '../lines';

const RELATION_HOOK = /^([\w-]{1,100})-relation-[a-z]{6,8}$/;

const LIBRARY = /\/(?:lib\/charms\/\w{1,80}\/v\d{1,3}|hooks\/relations|charmlibs\/interfaces)\/([\w-]{1,80})/;

const ABSENT = /\bNone|\brequired\b|\bmissing\b/;

interface Partner {
  readonly endpoint: string;
  readonly application: string;
}

function partnerOf({ snapshot, application, unit, hook }: Inquiry, { line, ending }: Candidate): Partner | undefined {
  const links = linksOf(snapshot, application.name);
  const path = charmFrameOf((ending?.line ?? line).chain)?.path ?? '';
  const library = LIBRARY.exec(path)?.[1]?.replaceAll('_', '-');
  const ofLibrary = links.filter(({ own, relation }) =>
    [own.name, relation.interface].some((name) => library !== undefined && name?.replaceAll('_', '-') === library),
  );
  const endpoint = RELATION_HOOK.exec(hook ?? '')?.[1] ?? line.endpoint ?? ofLibrary[0]?.own.name;
  if (endpoint === undefined) return undefined;
  const over = links.filter(({ own }) => own.name === endpoint).map(({ other }) => other.application);
  const far = farApplicationIn(unit.workload) ?? (over.length === 1 ? over[0] : undefined);
  return far === undefined || far === application.name ? undefined : { endpoint, application: far };
}

export const relation: Lead = (inquiry) => {
  const { snapshot, application, unit, telling } = inquiry;
  const far = telling && partnerOf(inquiry, telling);
  if (!far) return undefined;
  const { endpoint, application: other } = far;
  const trail = [
    { subject: other, fact: `It was handling its ${endpoint} relation with ${other}`, source: 'status' },
  ] as const;
  const { follow } = telling.signature.known?.rule ?? {};
  // A ValueError or a TypeError is as often about what the charm itself has built.
  if (follow !== 'data' || (/^(?:Value|Type|Name)Error/.test(telling.line.text) && !ABSENT.test(telling.line.text)))
    return { trail, suspect: follow === 'address' ? other : undefined };

  const look = {
    title: `See the data that ${other} has sent`,
    commands: [juju(snapshot, 'show-unit', unit.name, '--endpoint', endpoint)],
  };
  const lookups = [{ kind: 'relation-data', application: application.name }] as const;
  const sent = snapshot.relationData?.find(
    ({ from, to }) => to.application === application.name && to.endpoint === endpoint && from.application === other,
  );
  const keys = sent?.keys && [...new Set([...sent.keys, ...sent.units.flatMap((each) => each.keys)])];
  const wanted = /^KeyError: '([^']{1,200})'/.exec(telling.line.text)?.[1];
  const lacks = wanted === undefined ? keys?.length === 0 && ABSENT.test(textAround(telling)) : !keys?.includes(wanted);
  if (!keys || !lacks) {
    return { trail, says: `It was reading what ${other} has sent over ${endpoint}.`, advice: [look], lookups };
  }
  const fact = `${other} has sent ${keys.length === 0 ? 'nothing' : `only ${listOf(keys)}`} over ${endpoint}`;
  return {
    trail: [...trail, { subject: other, fact, source: 'relation-data' }],
    says: `${fact}, and the charm does not wait for the rest.`,
    certainty: 'likely',
    advice: [{ title: `See why ${other} has not sent it`, commands: [juju(snapshot, 'status', '--relations')] }],
    suspect: other,
    lookups,
  };
};
