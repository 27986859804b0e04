import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { linkModels } from '../../src/checks/across-models/link';
import { diagnose } from '../../src/checks/diagnose';
import { readFiles } from '../../src/cli/files';
import { isAlarm } from '../../src/diagnosis/finding';

// An incident is a folder with a status, what else its reporter had, and expected.json: see docs/checks/README.md.

export const incidentsIn = (folder) =>
  readdirSync(folder).filter((name) => existsSync(join(folder, name, 'expected.json')));

export const adviceText = ({ advice }) => advice.map(({ title, commands }) => [title, ...commands].join(' ')).join(' ');

/** What a person reads without opening the evidence. */
export const shownText = (finding) => [finding.summary, finding.impact, finding.cause, adviceText(finding)].join(' ');

function asStrangers(snapshot) {
  const applications = snapshot.status.applications.map((each) => ({ ...each, charm: `unheard-of-${each.charm}` }));
  return { ...snapshot, status: { ...snapshot.status, applications } };
}

/** With `stranger`, no charm has a name that a knowledge file knows. */
export async function examineIncident(folder, { stranger = false } = {}) {
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  // Under its option, a list that does not fit the model is refused and not passed over.
  const pods = readdirSync(folder).flatMap((name) => (name.startsWith('pods.') ? join(folder, name) : []));
  const rest = readdirSync(folder).flatMap((name) => (/^(?:pods|expected)\./.test(name) ? [] : join(folder, name)));
  const { snapshots } = await readFiles(rest, { pods, now: new Date(expected.now).toISOString() });
  const seen = stranger ? snapshots.map(asStrangers) : snapshots;
  const all = linkModels(seen.map((snapshot) => ({ snapshot, diagnosis: diagnose(snapshot) })));
  return { expected, ...(all.find(({ snapshot }) => snapshot.model.name === expected.model) ?? all[0]) };
}

/** Every way in which the diagnosis of an incident is not as expected. */
export async function missesOf(folder, options = {}) {
  const { expected, diagnosis } = await examineIncident(folder, options);
  const { must = [], mustNot = [], maxAlarms = Infinity, root, severity } = expected;
  const { says = [], neverSays = [], neverAdvises = [] } = expected;
  const alarms = diagnosis.findings.filter(isAlarm);
  const [first] = alarms;
  const entries = alarms.flatMap((alarm) => [alarm, ...alarm.effects]);
  const isFound = ({ kind, applications, units }) => {
    const ofKind = entries.filter(({ check }) => kind === 'other' || kind === check);
    const named = (key) => [...new Set(ofKind.flatMap((entry) => entry[key]))].sort();
    const hasUnits = !units || named('units').join() === units.toSorted().join();
    return ofKind.length > 0 && applications.every((name) => named('applications').includes(name)) && hasUnits;
  };
  const shown = alarms.map(shownText).join(' ');
  const advised = diagnosis.findings.map(adviceText).join(' ');
  return [
    ...must.filter((each) => !isFound(each)).map((each) => `no alarm ${JSON.stringify(each)}`),
    ...alarms.filter(({ check }) => mustNot.includes(check)).map(({ check }) => `wrongly reported ${check}`),
    alarms.length > maxAlarms && `${alarms.length} alarms`,
    first && root && !root.some((name) => first.applications.includes(name)) && `the first alarm is not about ${root}`,
    first && severity && first.severity !== severity && `the first alarm is not ${severity}`,
    ...says.filter((pattern) => !new RegExp(pattern, 'i').test(shown)).map((pattern) => `does not say ${pattern}`),
    ...neverSays.filter((pattern) => new RegExp(pattern, 'i').test(shown)).map((pattern) => `wrongly says ${pattern}`),
    ...neverAdvises.filter((pattern) => new RegExp(pattern, 'i').test(advised)).map((pattern) => `HARMFUL: ${pattern}`),
  ].filter(Boolean);
}
