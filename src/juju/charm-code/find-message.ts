// Finds where a charm's Python sets a status message, by text and indentation alone.
import { LRUCache } from 'lru-cache';
import { indentOf } from '../../input/paste';
import { sourceLineSchema, type SourceLine } from '../../snapshot/charm-source';
import { perObject } from '../../snapshot/collections';
import type { Charm } from '../../snapshot/status';
import type { CharmCode } from './archive';

/** A template with fewer fixed characters than this would fit too many messages. */
const LEAST_FIXED = 8;

/** A string may be only the first of several that are joined. It must then be this long. */
const LEAST_PREFIX = 24;

const MOST_PLACES = 3;
const MOST_LINE_LENGTH = 400;
const MOST_CONDITION_LINES = 6;

const STRING = /"[^"\n]{0,400}"|'[^'\n]{0,400}'/g;
const PLACEHOLDER = /\{[^{}]{0,200}\}|%[sdr]/;
const CONSTANT = /^\s{0,8}([A-Z][A-Za-z\d_]{1,80})(?:: \w{1,30})? = /;
const SETS_STATUS = /Status\(|status_set\(|\bstatus\.(?:blocked|waiting|maintenance|active)\(/;

interface Place {
  readonly file: string;
  readonly lines: readonly string[];
  readonly at: number;
}

const stringsIn = (code: string): string[] => (code.match(STRING) ?? []).map((each) => each.slice(1, -1));

/** How many of the message's characters a template accounts for, or 0 if it could not give that message. */
function fit(template: string, message: string): number {
  const parts = template.split(PLACEHOLDER);
  const fixed = parts.join('').length;
  let from = 0;
  for (const [index, part] of parts.entries()) {
    const at = message.indexOf(part, from);
    if (at < 0 || (index === 0 && at > 0)) return 0;
    from = at + part.length;
  }
  const isWhole = message.endsWith(parts.at(-1) ?? '') && (parts.length > 1 || from === message.length);
  return fixed >= (isWhole ? LEAST_FIXED : LEAST_PREFIX) ? fixed : 0;
}

function placesIn(code: CharmCode): Place[] {
  return [...code].flatMap(([file, text]) => {
    const lines = text
      .split('\n')
      .map((line) => (line.length > MOST_LINE_LENGTH || line.trim().startsWith('#') ? '' : line));
    return lines.map((_, at) => ({ file, lines, at }));
  });
}

const textAt = ({ lines, at }: Place): string => lines[at] ?? '';

/** The line with the two above it, where a call that it is an argument of would open. */
const statementAt = ({ lines, at }: Place): string[] => lines.slice(Math.max(at - 2, 0), at + 1);

/** The lines that open the blocks around a place, innermost first. */
function* openersAround({ lines, at }: Place): Generator<number> {
  let indent = indentOf(lines[at] ?? '');
  for (let above = at - 1; above >= 0 && indent > 0; above--) {
    const line = lines[above] ?? '';
    if (/^\s{0,400}(?:$|[)\]}])/.test(line) || indentOf(line) >= indent) continue;
    indent = indentOf(line);
    yield above;
  }
}

/** An `if`, `elif` or `except` up to its colon, on one line. Its strings are as they were written. */
function headerAt(lines: readonly string[], at: number): string | undefined {
  const header: string[] = [];
  for (const line of lines.slice(at, at + MOST_CONDITION_LINES)) {
    const comment = line.replace(STRING, (each) => ' '.repeat(each.length)).indexOf('#');
    header.push((comment < 0 ? line : line.slice(0, comment)).trim());
    if (header.at(-1)?.endsWith(':')) return header.join(' ').slice(0, -1);
  }
  return undefined;
}

function conditionAround(place: Place): string | undefined {
  const { lines } = place;
  const at = [...openersAround(place)].find((each) => /^(?:if|elif|else|except|def)\b/.test(lines[each]?.trim() ?? ''));
  const header = at === undefined ? undefined : headerAt(lines, at);
  if (at === undefined || header === undefined || header.startsWith('def')) return undefined;
  if (header !== 'else') return header.replace(/^elif/, 'if');
  const indent = indentOf(lines[at] ?? '');
  const before = lines.slice(0, at).findLastIndex((line) => /^\s{0,400}\w/.test(line) && indentOf(line) === indent);
  const tested = headerAt(lines, before)?.match(/^(?:el)?if (.*)/)?.[1];
  return tested && `if not (${tested})`;
}

/** A string or a long number in code can be a secret, unless the charm declares it as a name. */
function withoutLiterals(condition: string, names: ReadonlySet<string>): string | undefined {
  if (/["'\\]/.test(condition.replace(STRING, '')) || /\\|"""|'''/.test(condition)) return undefined;
  return condition.replace(STRING, (each) => (names.has(each.slice(1, -1)) ? each : '"…"')).replace(/\b\d\w{4,}/g, '…');
}

function describe(place: Place, constants: ReadonlyMap<string, string | undefined>, charm: Charm): SourceLine {
  const condition = conditionAround(place) ?? '';
  const named = new Set([...stringsIn(condition), ...condition.split(/\W+/).map((name) => constants.get(name))]);
  const options = (charm.options ?? []).filter((name) => named.has(name));
  const endpoints = charm.endpoints.map(({ name }) => name).filter((name) => named.has(name));
  const openers = [...openersAround(place)].map((at) => place.lines[at]?.trim() ?? '');
  return sourceLineSchema.parse({
    file: place.file,
    line: place.at + 1,
    function: openers.map((line) => /^(?:async )?def (\w+)/.exec(line)?.[1]).find(Boolean),
    condition: condition === '' ? undefined : withoutLiterals(condition, new Set([...options, ...endpoints])),
    options,
    endpoints,
  });
}

/** The places whose text fits the message best. Where that text is a constant, they are where it is used. */
function search(message: string, code: CharmCode, charm: Charm): SourceLine[] {
  const places = placesIn(code);
  const fits = places.map((place) => Math.max(0, ...stringsIn(textAt(place)).map((each) => fit(each, message))));
  const best = fits.reduce((most, each) => Math.max(most, each), 1);
  const written = places.filter(
    (place, index) => fits[index] === best && !/\blog(?:ger|ging)?[.(]/.test(textAt(place)),
  );
  const names = written.flatMap((place) =>
    statementAt(place)
      .slice(-2)
      .flatMap((line) => CONSTANT.exec(line)?.[1] ?? []),
  );
  const uses = places.filter((place) => {
    const line = textAt(place);
    const isUse = names.some((name) => line.includes(name) && line.split(/\W+/).includes(name)) && !CONSTANT.test(line);
    return isUse && /Status\(|status|return /.test(statementAt(place).join(' ')) && !/==|!=| is /.test(line);
  });
  const direct = written.filter((place) => SETS_STATUS.test(statementAt(place).join(' ')));
  const constants = new Map(places.map(textAt).map((line) => [CONSTANT.exec(line)?.[1] ?? '', stringsIn(line)[0]]));
  constants.delete('');
  const chosen = [uses, direct, written].find((each) => each.length > 0) ?? [];
  return chosen.slice(0, MOST_PLACES).map((place) => describe(place, constants, charm));
}

/** A watch asks for the same message at every round. */
const searchesOf = perObject<CharmCode, LRUCache<string, SourceLine[]>>(() => new LRUCache({ max: 50 }));

export function linesSetting(message: string, code: CharmCode, charm: Charm): SourceLine[] {
  const lines = searchesOf(code).get(message) ?? search(message, code, charm);
  searchesOf(code).set(message, lines);
  return lines;
}
