// When a wait fails, Jubilant prints the last status as Python: `Status(model=ModelStatus(name='shop', …), …)`.
import { parseCleanJson } from '../../input/json';
import { InputError } from '../../ports/input-error';
import type { Status } from '../../snapshot/status';
import { fromClientStatus } from './client-status';

const SECOND_LINE = '  model=ModelStatus(';

/** The client's keys that are not Jubilant's with hyphens. */
const KEYS = new Map([
  ['app', 'application'],
  ['apps', 'applications'],
  ['app_status', 'application-status'],
  ['app_endpoints', 'application-endpoints'],
  ['related_app', 'related-application'],
]);

const WORDS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
  [')', '}'],
  [',', ''],
]);

const ESCAPES = new Map([
  ['n', '\n'],
  ['r', '\r'],
  ['t', '\t'],
]);

/** A string, a key, a class, a constant, a closing bracket, or a comma with nothing after it. */
const TOKEN =
  /'(?:[^'\\\n]|\\.){0,100000}'|"(?:[^"\\\n]|\\.){0,100000}"|\b\w{1,40}[=(]|\b(?:True|False|None)\b|\)|,(?=\s{0,200}[)\]}])/g;

function textOf(literal: string): string {
  return literal
    .slice(1, -1)
    .replace(/\\(?:x([\da-f]{2})|u([\da-f]{4})|(.))/g, (_, short?: string, long?: string, other: string = '') => {
      const code = short ?? long;
      return code === undefined ? (ESCAPES.get(other) ?? other) : String.fromCharCode(parseInt(code, 16));
    });
}

function toJson(token: string): string {
  if (/^['"]/.test(token)) return JSON.stringify(textOf(token));
  if (token.endsWith('(')) return '{';
  if (!token.endsWith('=')) return WORDS.get(token) ?? token;
  const key = token.slice(0, -1);
  return `"${KEYS.get(key) ?? key.replaceAll('_', '-')}":`;
}

/** pytest also shows a status among a frame's variables, after `=` and cut short. */
export function opensJubilantStatus(lines: readonly string[], at: number): boolean {
  const line = lines[at]?.trimEnd() ?? '';
  return line.endsWith('Status(') && !/= ?Status\($/.test(line) && (lines[at + 1] ?? '').includes(SECOND_LINE);
}

/** pytest and loggers put something before each line, which is as wide as what stands before the second. */
export function fromJubilant(lines: readonly string[], start: number): Status {
  const margin = (lines[start + 1] ?? '').indexOf(SECOND_LINE);
  const body = lines.slice(start + 1).map((line) => line.slice(margin));
  const end = body.findIndex((line) => line.startsWith(')'));
  const document = parseCleanJson(['Status(', ...body.slice(0, end), ')'].join('\n').replace(TOKEN, toJson));
  if (end >= 0 && document !== undefined) return fromClientStatus(document);
  throw new InputError(
    `Line ${start + 1} starts a status from Jubilant that is cut short or altered. Save one with: pathlib.Path('status.json').write_text(juju.cli('status', '--format=json'))`,
  );
}
