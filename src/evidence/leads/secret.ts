// A secret that an option or the telling line names, to whether it exists and the application may read it.
import type { Lookup } from '../../diagnosis/finding';
import { juju } from '../../snapshot/commands';
import type { Secret } from '../../snapshot/secrets';
import { isTelling } from '../candidates';
import { textAround, type Clue, type Inquiry, type Lead } from '../lead';

const SECRET_ID = /\b[\da-v]{20}\b/g;

/** A secret that the application wants, and the option that names it, if one does. */
interface Wanted {
  readonly id: string;
  readonly option?: string;
}

function isWithheld({ owner, readers }: Secret, { application, unit }: Inquiry): boolean {
  return readers !== undefined && ![owner, ...readers].some((each) => each === application.name || each === unit.name);
}

function faultOf(
  inquiry: Inquiry,
  { id, option }: Wanted,
): (Required<Pick<Clue, 'says' | 'advice'>> & Clue) | undefined {
  const { snapshot, application, telling } = inquiry;
  const { name } = application;
  const secret = snapshot.secrets?.find((each) => each.id === id);
  if (secret && !isWithheld(secret, inquiry)) return undefined;
  const named = `secret:${id}${secret?.label === undefined ? '' : ` (${secret.label})`}`;
  const what =
    option === undefined
      ? `${name} reads ${telling?.quotable ? named : 'a secret'}`
      : `The option ${option} names ${named}`;
  if (!secret) {
    const advice = [
      {
        title: `Find the secret to use in its place, and set ${option ?? 'it'}`,
        commands: [juju(snapshot, 'secrets')],
      },
    ];
    // A secret that comes over a relation can be another model's.
    return option === undefined
      ? { says: `${what}, which this model does not have.`, advice: [] }
      : { says: `${what}, which does not exist: it was removed, or is another model's.`, advice };
  }
  if (secret.owner !== undefined) {
    return {
      says: `${what}, which ${secret.owner} owns and has not granted to it.`,
      suspect: secret.owner,
      advice: [],
    };
  }
  // Only where a person has given the application this secret is it known that they meant it to be read.
  const grant = { title: `Grant it to ${name}`, commands: [juju(snapshot, 'grant-secret', id, name)] };
  return { says: `${what}, which is not granted to ${name}.`, advice: option === undefined ? [] : [grant] };
}

export const secret: Lead = (inquiry) => {
  const { snapshot, application, telling } = inquiry;
  const isAboutSecret = telling?.signature.known?.rule.follow === 'secret';
  if (telling && isTelling(telling) && !isAboutSecret) return undefined;
  const logged: readonly string[] = isAboutSecret ? (textAround(telling).match(SECRET_ID) ?? []) : [];
  const configured = (snapshot.options?.get(application.name) ?? []).flatMap(({ name, secret: id }) =>
    id === undefined || (logged.length > 0 && !logged.includes(id)) ? [] : [{ id, option: name }],
  );
  const wanted: Wanted[] = configured.length > 0 ? configured : logged.map((id) => ({ id }));
  const lookups: Lookup[] = [
    { kind: 'options', application: application.name },
    ...(isAboutSecret || wanted.length > 0 ? [{ kind: 'secrets' } as const] : []),
  ];
  const fault = snapshot.secrets && wanted.map((each) => faultOf(inquiry, each)).find(Boolean);
  if (!fault) return { lookups };
  const trail = [{ subject: application.name, fact: fault.says.slice(0, -1), source: 'secrets' }] as const;
  return { ...fault, trail, certainty: isAboutSecret ? 'shown' : 'likely', lookups };
};
