// A status that was cut may have lost its fault. What it says of itself shows what is missing.
import { isRecord } from '../../input/shape';
import { unlistedPartners } from '../../snapshot/links';
import type { Status } from '../../snapshot/status';
import { isAtLeast } from '../../snapshot/version';
import { listOf } from '../../text/wording';

/** A sentence for each clause that is given. The first says what they add up to. */
export function looksCut(clauses: readonly (string | false)[]): string[] {
  return clauses
    .filter((clause) => clause !== false)
    .map((clause, index) => (index === 0 ? `The status looks cut: ${clause}.` : `${clause.replace(/^it/, 'It')}.`));
}

export function named(noun: string, names: readonly string[]): string {
  return `${noun}${names.length > 1 ? 's' : ''} ${listOf(names)}`;
}

function hostsOfUnits({ applications }: Status): Set<string> {
  return new Set(applications.flatMap(({ units }) => units.flatMap(({ machine }) => machine ?? [])));
}

/** Even a filtered status has the machine of each unit that it shows. */
export function unlistedMachines(status: Status): string[] {
  const listed = new Set(status.machines?.map(({ id }) => id));
  return [...hostsOfUnits(status)].filter((id) => !listed.has(id));
}

/** Those that are known only by their units. */
export function unlistedApplications({ applications }: Status): string[] {
  return applications.filter(({ charm }) => charm === undefined).map(({ name }) => name);
}

/** Before Juju 2.4 nothing marks the end. Machines come first, and then applications in order of name. */
function signsInOldYaml(status: Status): (string | false)[] {
  const { applications, machines = [] } = status;
  const last = applications.at(-1);
  // A filter leaves out related applications too, but not just those that would come last.
  const absent = unlistedPartners(status);
  const lacking = [
    ...unlistedApplications(status),
    ...(absent.every((name) => name > (last?.name ?? '')) ? absent : []),
  ];
  const used = new Set([...hostsOfUnits(status)].flatMap((id) => [id, id.split('/', 1).join()]));
  const idle = machines.map(({ id }) => id).filter((id) => !used.has(id));
  return [
    lacking.length > 0 &&
      `it names the ${named('application', lacking)}, and has no more of ${lacking.length > 1 ? 'them' : 'it'}`,
    last?.status.value === '' && `it gives no state for ${last.name}`,
    last !== undefined && idle.length > 0 && `it shows no unit on ${named('machine', idle)}`,
  ];
}

/** Unlike JSON, YAML that is cut between two lines is still valid. */
export function withYamlGaps(status: Status, document: unknown): Status {
  if (!isRecord(document) || 'controller-timestamp' in document) return status;
  const keys = Object.keys(document);
  const isOld = !isAtLeast(status.model.version ?? '2.4.0', '2.4.0');
  const last = keys.at(-1) === 'applications' ? status.applications.findLast(({ charm }) => charm) : undefined;
  const place = last ? `in or after the application ${last.name}` : `at its ${keys.at(-1) ?? ''} key`;
  const stopsEarly = !keys.includes('controller') && (!isOld || document.applications === null);
  const gaps = looksCut([
    stopsEarly && `it stops ${place}${isOld ? '' : ', before the controller key with which Juju ends its YAML'}`,
    !keys.includes('model') && 'it lacks the model key with which Juju starts its YAML',
    ...(isOld && !keys.includes('controller') ? signsInOldYaml(status) : []),
  ]);
  if (gaps.length === 0) return status;
  const lacksUnits = last !== undefined && last.units.length < (last.scale ?? 1);
  return { ...status, gaps, unitsOmitted: lacksUnits ? true : undefined };
}
