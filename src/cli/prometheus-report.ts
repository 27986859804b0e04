import { isAlarm, verdicts } from '../diagnosis/finding';
import type { Examination } from '../collect/examine';
import { gapsOf, looksCut } from '../operations/reports/gaps';
import { fullName } from '../snapshot/model';
import { inert } from './terminal';

type Sample = readonly [labels: Record<string, string | undefined>, value: number];

function isWhollyChecked(examination: Examination): boolean {
  const { snapshot, diagnosis } = examination;
  return diagnosis.notChecked.length === 0 && gapsOf(examination).length === 0 && !looksCut(snapshot);
}

/** A series may appear only once, and two findings can share all their labels. */
function gauge(name: string, help: string, samples: readonly Sample[]): string[] {
  const lines = samples.map(([labels, value]) => {
    const pairs = Object.entries(labels).flatMap(([label, text]) =>
      text ? [`${label}="${inert(text).replace(/["\\]/g, '\\$&')}"`] : [],
    );
    return `${name}${pairs.length > 0 ? `{${pairs.join(',')}}` : ''} ${value}`;
  });
  return [`# HELP ${name} ${help}`, `# TYPE ${name} gauge`, ...new Set(lines)];
}

/**
 * Prometheus's text format. Other programs rely on these names and labels: they may be added to, and never renamed.
 * `unread` names the models, controllers and proxies that could not be read at all.
 */
export function prometheusReport(examinations: readonly Examination[], unread: readonly string[] = []): string {
  const each = (samples: (examination: Examination) => Sample[]): Sample[] =>
    examinations.flatMap((examination) => {
      const model = fullName(examination.snapshot.model) ?? 'unnamed';
      return samples(examination).map(([labels, value]): Sample => [{ model, ...labels }, value]);
    });
  return [
    ...gauge(
      'juju_check_alarm',
      '1 for each alarm.',
      each(({ diagnosis }) =>
        diagnosis.findings.filter(isAlarm).map(({ check, severity, id, applications: [first, second] }) => {
          return [{ check, severity, finding: id, juju_application: second === undefined ? first : undefined }, 1];
        }),
      ),
    ),
    ...gauge('juju_check_checked', '1 if every check ran on the whole model, and 0 if any did not.', [
      ...each((examination) => [[{}, Number(isWhollyChecked(examination))]]),
      ...unread.map((model): Sample => [{ model }, 0]),
    ]),
    ...gauge(
      'juju_check_not_checked',
      '1 for each check that lacked a source.',
      each(({ diagnosis }) => diagnosis.notChecked.map(({ check }) => [{ check }, 1])),
    ),
    ...gauge(
      'juju_check_verdict',
      "1 for the model's verdict, and 0 for the others.",
      each(({ diagnosis }) => verdicts.map((verdict) => [{ verdict }, Number(verdict === diagnosis.verdict)])),
    ),
  ].join('\n');
}
