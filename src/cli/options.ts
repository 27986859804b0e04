import { InvalidArgumentError, Option } from 'commander';
import { compareSeverity, severities, type Finding, type Severity } from '../diagnosis/finding';
import { parseSpan } from '../text/span';

export interface ReportOptions {
  readonly format: 'text' | 'json' | 'markdown' | 'prometheus';
  readonly failOn: Severity | 'never';
}

export const exitCodes = { passed: 0, failed: 1, error: 2 };

export const SETUP_FOLDER = 'juju-check-setup';

export function formatOption(): Option {
  return new Option('--format <format>', 'how to print the report')
    .choices(['text', 'json', 'markdown', 'prometheus'])
    .default('text');
}

export function failOnOption(): Option {
  return new Option('--fail-on <severity>', 'the least severity that gives exit code 1')
    .choices([...severities, 'never'])
    .default('warning');
}

export function rulesOption(): Option {
  return new Option('--rules <file>', 'rules of your own; may be repeated').argParser(repeated);
}

export function fromOption(): Option {
  return new Option('--from <path>', 'read saved files in place of live models; may be repeated').argParser(repeated);
}

export function configOption(): Option {
  return new Option('--config <file>', "read through the proxies in the bot's configuration, not the juju client").env(
    'JUJU_CHECK_CONFIG',
  );
}

/** In milliseconds. */
export function parseDuration(text: string): number {
  const span = parseSpan(text);
  if (span === undefined) throw new InvalidArgumentError('Give a duration with its unit, such as 90s, 10m or 1h30m.');
  return span;
}

export function failing(findings: readonly Finding[], failOn: ReportOptions['failOn']): Finding[] {
  return findings.filter(({ severity }) => failOn !== 'never' && compareSeverity(severity, failOn) <= 0);
}

export function exitCodeFor(findings: readonly Finding[], { failOn }: ReportOptions): number {
  return failing(findings, failOn).length > 0 ? exitCodes.failed : exitCodes.passed;
}

/** Gathers the values of an option that may be repeated. */
export function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

const WORKLOAD_STATES = ['active', 'blocked', 'waiting', 'maintenance', 'error', 'unknown'];

/** Gathers each `APPLICATION=STATE`. */
export function expectation(value: string, earlier: ReadonlyMap<string, string> | undefined): Map<string, string> {
  const [application = '', state = '', extra] = value.split('=');
  if (application === '' || extra !== undefined || !WORKLOAD_STATES.includes(state)) {
    throw new InvalidArgumentError(`Give APPLICATION=STATE, where the state is one of ${WORKLOAD_STATES.join(', ')}.`);
  }
  return new Map(earlier).set(application, state);
}
