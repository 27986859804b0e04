// Secrets that nothing names: tokens that look random, and are no known kind of identifier.

/** Shorter tokens cannot be told from abbreviations. The letter of an escape such as `\n` starts none. */
const TOKEN = /(?!(?<=\\)[nrt])[\w+/!#$%^*~-]{12,}={0,2}/g;

/** A token's humps: `ListObjectsV2` has `List`, `Objects` and `V`. */
const HUMP = /[A-Z]?[a-z]+|[A-Z]{1,100}(?![a-z])/g;
const UNSPEAKABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|j[^aeious]|[^abdeinou]j|[vwz][bcdfgkmpqvwx]|[bcdfghjkpqvw][xz]/i;

/** Parts of class names that are no words. */
const ABBREVIATION = /^V\d(?=[A-Z])|HTTPS?|IPv[46]|CIDR|TLSv?|SSL|JSON|[Xx]509|K8s/g;

/** What stands right before an identifier, as in `sha256:` or `request id `. */
const IDENTIFIER_LABEL =
  /(?:(?<![a-z])(?:u?u?id|fsid|sha-?\d{0,3}|md5)|[a-z]Id|hash|digest|checksum|fingerprint|serial|etag|commit|revision|version)s?(?: is| Some)?\W{1,5}$/i;

/** OpenStack and container runtimes name these in hexadecimal. */
const HAS_HEX_ID =
  /project|tenant|user|domain|role|endpoint|service|container|sandbox|image|volume|node|machine|request|trace|hash|sum|digest|md5|\/v\d[\d.]{0,4}\/$/i;
const SPEAKS_OF_SECRET = /pass|secret|token|key|credential|auth|sig|session|cookie|licen[cs]e/i;

const JUJU_SECRET_ID = /^[\da-v]{19}[0g]$/;
/** Prometheus, Loki and Mimir name their blocks so. */
const ULID = /^0[\dA-HJKMNP-TV-Z]{25}$/;
/** A memory address, a serial number or the id of a signing key. */
const ADDRESS = /^0x[\da-fA-F]{1,16}$/;
const FILE_PATH = /^~?\/(?:[a-z]{2,12}|lib64)\//;

/** The share of its letters that are in words which can be spoken. */
function wordShare(text: string): number {
  let [letters, inWords] = [0, 0];
  for (const hump of text.replace(ABBREVIATION, 'Word').match(HUMP) ?? []) {
    letters += hump.length;
    const isCapitals = hump === hump.toUpperCase();
    if (hump.length < 3 || UNSPEAKABLE.test(hump)) continue;
    // Three letters, or a run of capitals, are often speakable by chance.
    inWords += hump.length === 3 || isCapitals ? hump.length / 2 : hump.length;
  }
  return letters === 0 ? 1 : inWords / letters;
}

const hasBothCases = (text: string): boolean => /[a-z]/.test(text) && /[A-Z]/.test(text);

function isRandomInBothCases(text: string): boolean {
  // Names such as `HTTPSProxy_TLSv1` change case seldom, and have a word in them.
  const changes = text.match(/[a-z](?=[A-Z\d])|[A-Z](?=\d)|\d(?=[A-Za-z])|[A-Z]{2}(?=[a-z])/g)?.length ?? 0;
  const share = wordShare(text);
  return text.length >= 12 && hasBothCases(text) && changes >= 2 && share < (changes > text.length / 4 ? 0.55 : 0.3);
}

/** Hexadecimal and other runs of one case. `before` and `after` are the text around it. */
function isRandomInOneCase(run: string, before: string, after: string): boolean {
  if (!/\d/.test(run) || !/[a-z]/i.test(run) || hasBothCases(run)) return false;
  const isInHostOrName = /[a-z\d]-$/.test(before) || /^[\w-]{0,64}\.[a-z]/.test(after);
  const isInImage = before.endsWith('/') && /^\/[\w./-]{1,64}[:@]\w|^\/[\w-]{1,64}-image/.test(after);
  if (isInHostOrName || isInImage || JUJU_SECRET_ID.test(run) || ULID.test(run)) return false;
  if (!/^[\da-f]+$/i.test(run)) return (run.match(/\d[a-z]/gi)?.length ?? 0) >= 2 && wordShare(run) < 0.6;
  if (run.length < 24) return /(?:pass\w{0,6}|token|secret)\W{1,5}$/i.test(before);
  // A commit and a SHA-256 digest have these lengths.
  const isLikeAnId = run.length === 40 || run.length === 64 || HAS_HEX_ID.test(before);
  return !isLikeAnId || SPEAKS_OF_SECRET.test(before);
}

const isLabelled = (before: string): boolean => IDENTIFIER_LABEL.test(before) && !/session.{0,8}$/i.test(before);

/** Where the random part of a token starts and ends. The words of a path or a name around it are left out. */
function randomStretch(token: string): [number, number] | undefined {
  const odd = [...token.matchAll(/[A-Za-z\d]+/g)].filter(([piece]) => piece.length < 4 || wordShare(piece) < 0.8);
  const mixed = odd.filter(([piece]) => hasBothCases(piece));
  const [first, last] = [odd[0], odd.at(-1)];
  if (!first || !last || mixed.length === 0) return undefined;
  const end = last.index + last[0].length;
  const isRandom =
    mixed.some(([piece]) => isRandomInBothCases(piece)) ||
    (isRandomInBothCases(token.slice(first.index, end)) && isRandomInBothCases(mixed.join('_')));
  return isRandom ? [first.index, /[A-Za-z\d]/.test(token.slice(end)) ? end : token.length] : undefined;
}

export function maskRandomTokens(line: string, mask: string): string {
  return line.replace(TOKEN, (token, at: number) => {
    if (!/\d|[a-z][A-Z]/.test(token)) return token;
    const before = (offset: number): string => line.slice(Math.max(0, at + offset - 40), at + offset);
    if (ADDRESS.test(token) || (FILE_PATH.test(token) && !/[\w/]$/.test(before(0)))) return token;
    const stretch = randomStretch(token);
    if (stretch) {
      const [start, end] = stretch;
      return isLabelled(before(0)) ? token : token.slice(0, start) + mask + token.slice(end);
    }
    return token.replace(/[A-Za-z\d]{16,}/g, (run, offset: number) => {
      const after = line.slice(at + offset + run.length, at + offset + run.length + 70);
      return isRandomInOneCase(run, before(offset), after) && !isLabelled(before(offset)) ? mask : run;
    });
  });
}
