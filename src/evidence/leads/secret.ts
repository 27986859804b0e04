// A secret that an option or the telling line names, to whether it exists and the application may read it.
import type { Advice, Lookup } from '../../diagnosis/finding';
import { isJuju2, juju } from '../../snapshot/commands';
import type { Secret } from '../../snapshot/secrets';
import { recordsOf } from '../../snapshot/unit-log';
import { isTelling } from '../candidates';
import { textAround, type Clue, type Inquiry, type Lead } from '../lead';

const SECRET_URI = /\bsecret:[\da-v]{20}\b/;
const UNREADABLE = /does not exist|not found|permission denied|cannot access|not allowed/i;
const SECRET_ID = /\b[\da-v]{20}\b/g;

/** A secret that the application wants, and the option that names it, if one does. */
interface Wanted {
  readonly id: string;
  readonly option?: string;
}

type Fault = Clue & Required<Pick<Clue, 'says' | 'advice'>>;

/** Code that takes a key from a secret's content. */
const READS_CONTENT = /get_content\(|(?:secret|content)\w{0,30}\[/i;

const grantOf = ({ snapshot, application: { name } }: Inquiry, id: string): Advice => ({
  title: `Grant it to ${name}`,
  commands: [juju(snapshot, 'grant-secret', id, name)],
});

const replacementOf = ({ snapshot, application: { name } }: Inquiry, option: string, title: string): Advice => ({
  title,
  commands: [
    juju(snapshot, 'add-secret', 'NAME', 'KEY=VALUE'),
    juju(snapshot, 'grant-secret', 'NAME', name),
    juju(snapshot, 'config', name, `${option}=secret:ID`),
  ],
});

/** The key that the hook failed to find in a secret, by the line of code that raised. */
function missingKeyOf({ snapshot, unit, telling }: Inquiry): string | undefined {
  const [error, key] = /^KeyError: '([\w-]{1,80})'$/.exec(telling?.line.text ?? '') ?? [];
  if (error === undefined) return undefined;
  const traceback = recordsOf(snapshot, unit.name).findLast(({ message }) => message.includes(error))?.message ?? '';
  const code = traceback
    .slice(0, traceback.lastIndexOf(error))
    .split('\n')
    .findLast((line) => /\w/.test(line));
  return READS_CONTENT.test(code ?? '') ? key : undefined;
}

/** What the log alone tells, of the only secret that the options name. */
function suspicionOf(inquiry: Inquiry, { id, option = '' }: Wanted, key: string | undefined): Fault | undefined {
  const { snapshot, application, telling } = inquiry;
  const what = `The option ${option} names secret:${id}`;
  if (key !== undefined) {
    const wanted = telling?.quotable ? `the key ${key}` : 'a key';
    const title = `See its keys, and add ${wanted} with juju update-secret`;
    return {
      says: `${what}, which lacks ${wanted} that the charm reads.`,
      advice: [{ title, commands: [juju(snapshot, 'show-secret', id, '--reveal')] }],
    };
  }
  if (snapshot.secrets || !telling || !UNREADABLE.test(textAround(telling))) return undefined;
  // Juju refuses a secret that was removed in the same words as one that was never granted.
  const grant = { ...grantOf(inquiry, id), title: `If it still exists, grant it to ${application.name}` };
  const says = `${what}, which ${application.name} may not read: it was removed, or is not granted.`;
  return { says, advice: [grant, replacementOf(inquiry, option, 'If Juju does not find it, make a new one')] };
}

function isWithheld({ owner, readers }: Secret, { application, unit }: Inquiry): boolean {
  return readers !== undefined && ![owner, ...readers].some((each) => each === application.name || each === unit.name);
}

function faultOf(inquiry: Inquiry, { id, option }: Wanted): Fault | undefined {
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
    // A secret that comes over a relation can be another model's.
    return option === undefined
      ? { says: `${what}, which this model does not have.`, advice: [] }
      : {
          says: `${what}, which does not exist: it was removed, or is another model's.`,
          advice: [replacementOf(inquiry, option, 'Make a new one')],
        };
  }
  if (secret.owner !== undefined) {
    return {
      says: `${what}, which ${secret.owner} owns and has not granted to it.`,
      suspect: secret.owner,
      advice: [],
    };
  }
  // Only where a person has given the application this secret is it known that they meant it to be read.
  return {
    says: `${what}, which is not granted to ${name}.`,
    advice: option === undefined ? [] : [grantOf(inquiry, id)],
  };
}

export const secret: Lead = (inquiry) => {
  const { snapshot, application, telling } = inquiry;
  if (isJuju2(snapshot)) return undefined;
  const isAboutSecret =
    telling !== undefined &&
    (telling.signature.known?.rule.follow === 'secret' || SECRET_URI.test(textAround(telling)));
  const key = missingKeyOf(inquiry);
  if (telling && isTelling(telling) && !isAboutSecret && key === undefined) return undefined;
  const logged: readonly string[] = isAboutSecret ? (textAround(telling).match(SECRET_ID) ?? []) : [];
  const configured = (snapshot.options?.get(application.name) ?? []).flatMap(({ name, secret: id }) =>
    id === undefined || (logged.length > 0 && !logged.includes(id)) ? [] : [{ id, option: name }],
  );
  const wanted: Wanted[] = configured.length > 0 ? configured : logged.map((id) => ({ id }));
  const lookups: Lookup[] = [
    { kind: 'options', application: application.name },
    ...(isAboutSecret || wanted.length > 0 ? [{ kind: 'secrets' } as const] : []),
  ];
  const proven = snapshot.secrets && wanted.map((each) => faultOf(inquiry, each)).find(Boolean);
  const [only, other] = configured;
  const fault =
    proven ?? (only && !other && (isAboutSecret || key !== undefined) ? suspicionOf(inquiry, only, key) : undefined);
  if (!fault) return { lookups };
  const source = proven ? 'secrets' : 'configuration';
  const trail = [{ subject: application.name, fact: fault.says.slice(0, -1), source }] as const;
  return { ...fault, trail, certainty: proven && isAboutSecret ? 'shown' : 'likely', lookups };
};
