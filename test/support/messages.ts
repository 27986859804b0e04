import { diagnose } from '../../src/checks/diagnose';
import { isAlarm } from '../../src/diagnosis/finding';
import { adviceText } from './incidents';
import { application, machine, snapshot, state, unit } from './snapshots';

const SIX_HOURS = 360;

/** Only one member of a cluster names its role. */
const NAMES_A_ROLE = /^(primary|standby)\b|mode: r\/w/i;

/** Three units of a charm that have shown a message for six hours. `stranger` hides the charm from the knowledge files. */
export function showing({ charm, channel, status, message, on, kind, options, endpoints }, { stranger = false } = {}) {
  const isKubernetes = charm.endsWith('-k8s');
  const said = state(status, message, SIX_HOURS);
  const well = (number) =>
    state('active', number === 0 && /^(postgresql|mysql|mongodb)(-k8s)?$/.test(charm) ? 'Primary' : '', SIX_HOURS);
  const shows = (number) => on === 'unit' && (number === 0 || !NAMES_A_ROLE.test(message));
  const units = [0, 1, 2].map((number) =>
    unit(`app/${number}`, {
      workload: shows(number) ? said : well(number),
      agent: state('idle', '', SIX_HOURS),
      leader: number === 0,
      machine: isKubernetes ? undefined : String(number),
    }),
  );
  return snapshot(
    [application('app', units, { charm: stranger ? 'unheard-of' : charm, channel, endpoints, status: said })],
    {
      type: isKubernetes ? 'caas' : 'iaas',
      machines: isKubernetes ? [] : ['0', '1', '2'].map((id) => machine(id)),
      charms: options && new Map([['app', { subordinate: false, endpoints: [], options }]]),
      // Only a message about a missing relation is taken to have none.
      relations: kind === 'relation' ? [] : undefined,
    },
  );
}

/** How the report of a message falls short, if it does. It must say more than the message itself. */
export function missOf(sample, options = {}) {
  const alarms = diagnose(showing(sample, options)).findings.filter(isAlarm);
  if (sample.kind === 'fine') return alarms.length > 0 ? 'a false alarm' : undefined;
  if (alarms.length !== 1) return `${alarms.length} alarms`;
  const [alarm] = alarms;
  if ([sample.neverAdvises ?? []].flat().some((pattern) => new RegExp(pattern, 'i').test(adviceText(alarm))))
    return 'HARMFUL';
  const added = [alarm.impact, alarm.cause.replace(/“[^”]*”/g, ''), adviceText(alarm)].join(' ');
  return new RegExp(sample.says ?? '', 'i').test(added) ? undefined : `does not say ${sample.says}`;
}
