// What a secret looks like in a line of text. Each repetition that can fail is bounded, so a pattern takes linear time.

interface SecretKind {
  /** A cheap test that a line must pass before the patterns are tried. */
  readonly hint: RegExp;
  /** In each, the first group is kept and the rest is the secret. */
  readonly patterns: readonly RegExp[];
}

const PASSWORD = String.raw`pass(?:word|wd|phrase)|[_-](?:pwd|pass)|\b(?:pwd|pass)(?==[^/])|(?:store|key|require)pass|(?:bind|root)pw|masterauth|[_-]salt|\b(?:psk|community)(?==)|\bsig(?:nature)?(?==[\w%+/]{8})`;
const KEY = String.raw`(?:api|access|secret|private|unseal|recovery|signing|encryption|account) ?key|[_-]key(?:[_-]data)?`;

/** How the name of a secret ends, as in `db-password`, `clientSecret`, `secret_id` or `Unseal Key 2`. */
const NAME = String.raw`(?:${PASSWORD}|secret(?:[_-]id)?|token|credential|macaroon|${KEY})s?(?:[_-](?:b64|base64|hex)|[ _-]?\d{1,3})?`;

const QUOTE = String.raw`\\?["']`;

/** It stops short of the brackets and quotes that close around it, and of the next pair in a query or a connection string. */
const WORD = String.raw`\S+?(?=["')\]},;]{0,4}(?:\s|$)|[;&]\w[\w ]{0,30}=|,\w[\w ]{2,30}=)`;

/** JSON inside JSON, a quoted string, a list, or a word. An unclosed one runs to the end of the line. */
const VALUE = String.raw`\\"(?:(?!\\").)*(?:\\")?|[bu]?"(?:[^"\\]|\\.)*"?|[bu]?'(?:[^'\\]|\\.)*'?|\[[^\]]*\]?|${WORD}`;

/** After `token:` these words begin an error's reason or the rest of a sentence, which the reader needs. */
const REASON = String.raw`(?:not?|yes|invalid|expired|revoked|missing|required|empty|unset|unknown|pending|permission|connection|context|failed|unable|cannot|error|denied|forbidden|unauthorized|malformed|timeout|none|null|true|false|must|is|to|or|and|option|flag)(?:[,.:;)]?(?:\s|$))`;

/** The id of a Juju secret tells which one is meant, and gives nothing of it away. */
const JUJU_SECRET = String.raw`(?:${QUOTE})?(?:secret:)?(?:\/\/[\da-f-]{36}\/)?[\da-v]{19}[0g](?![\w-])`;

/** Passwords may be plain words. Tokens and keys are not, so there a plain word and more is a sentence. */
const SENTENCE = String.raw`(?<=(?:token|secret|credential|key)s?: )[a-z]{1,15}(?::? [a-z"'\d])`;

/** `missing secret: blog-tls` names an object, and `for vault-token:certificates` an endpoint. */
const OBJECT = String.raw`(?<=\b(?:missing|for|find|such|get|read|on|to) (?:\w{1,20} )?(?:secrets?: ?|credentials: ?)|\bfor [a-z-]{1,60}:)[a-z][a-z\d./-]{0,250}(?![\w=+])`;

/** A traceback quotes source, as in `secret = self.model.get_secret(id=id)` or `connect(password=password)`. */
const CODE = String.raw`(?:await )?(?:(?:self|cls|event|os)\.[a-z_]|[a-z_]{1,40}[._][a-z_.]{1,80}[([]|(?<= = )[a-z_]{1,40}[([]|[a-z_]{0,30}(?:password|token|secret|key|_id)[,)]|f?["']?\{[a-z_.]{1,60}\}|(?:str|bytes|Optional\[str\])(?:[,)]| [=|]))`;

const named = (pattern: string): RegExp => new RegExp(pattern, 'gi');

const NAMED = [
  named(String.raw`(\b(?:authorization|cookie)(?:${QUOTE})?\s{0,5}[:=]\s{0,5}(?:${QUOTE})?)(?!\s|${REASON})[^"']+`),
  named(
    String.raw`(${NAME}(?:${QUOTE})?[ \t]{0,20}(?:=>?|:)[ \t]{0,40})(?![ \t=]|${REASON}|${JUJU_SECRET}|${SENTENCE}|${OBJECT}|${CODE})(?:${VALUE})`,
  ),
  named(String.raw`((?<![\w-])--?[\w-]{0,40}${NAME}(?: {1,5}|["'], ))(?![ -]|${REASON}|${JUJU_SECRET})(?:${VALUE})`),
  /(\b(?:identified (?:with \w{1,40} )?(?:by|as) |password[ (]))\\*'[^']*'?/gi,
  // A sentence gives a password only if that is no plain word.
  named(
    String.raw`(\bpass(?:word|phrase)(?: (?:for|of) [^\s:]{1,60}(?: [^\s:]{1,60})?:| is:?| (?:set|changed|reset) to) )(?=[a-z]{0,30}[\d!#$%*@])(?:${WORD})`,
  ),
  // A login as a pair in Python, in a JAAS file, and in Docker's and Redis's configuration.
  /((?:\bauth=|Auth)\(["'][^"']{1,100}["'], ?)["'][^"']{1,500}["']/g,
  /(\buser_\w{1,60}=)(?<=LoginModule\b.{0,500})"[^"]{1,500}"/g,
  /(["']auth["']: ?)["'][\w+/]{8,500}={0,2}["']/g,
  named(String.raw`(\b(?:auth-pass \S{1,100}|requirepass|masterauth) )(?!${REASON})(?:${VALUE})`),
  /(\becho (?:-\w )?["']?[\w.-]{1,64}:)[^\s"']{1,200}(?=["']? ?\| ?(?:sudo )?chpasswd)/g,
  // XML, and a name and a value that are two fields or a tuple.
  named(
    String.raw`(<[\w:.-]{0,60}${NAME}(?: [^<>]{0,200})?>|=["'][\w.-]{0,60}${NAME}["']>)(?:<!\[CDATA\[.{0,500}?\]\]>|[^<]{1,500})(?=<\/)`,
  ),
  named(String.raw`(${NAME}<\/\w{1,20}>\s{0,20}<value>)[^<]+`),
  named(
    String.raw`(${NAME}(?:${QUOTE})?[, ]\s{0,20}(?:${QUOTE})?value(?:${QUOTE})? ?[:=] ?)(?!,)(?:[^\s"'\\,[]+|${VALUE})`,
  ),
  named(String.raw`(\(b?["'][\w.-]{0,60}${NAME}["'], )b?(?:"[^"]{0,500}"|'[^']{0,500}')(?=\))`),
];

const IN_ADDRESSES = [
  /(:\/\/[^\s:/@]{0,200}:)[^\s/]{1,500}(?=@(?!sha256:))/g,
  // The table of juju status ends a long message with three dots.
  /(:\/\/[^\s:/@[]{0,200}:)(?!\d+(?:\/|\.{3}))[^\s@]{1,500}(?=@(?!sha256:)|\.{3}$)/g,
  /(:\/\/)[\w-]{20,500}(?=@)/g,
  // Go's MySQL driver, a login with no scheme, and Oracle.
  /((?<![^\s"'=(])[\w.-]{1,64}:)(?!\/\/)\S{1,200}(?=@(?:(?:tcp|unix)\(|\d{1,3}\.\d{1,3}\.\d|[\w.-]{1,200}:\d{2,5}\b))/g,
  /(["'][\w.-]{1,64}:)(?!\/\/)[^\s"'/]{1,200}(?=@[a-z][\w-]{0,62}\.[\w.-]{1,200}["'])/g,
  /(jdbc:oracle:\w{1,10}:\w{1,64}\/)[^\s@]{1,200}(?=@)/g,
];

/** JWTs, and the tokens and keys of Vault, Slack, GitHub, GitLab, AWS and Ceph. */
const BY_SHAPE = [
  /(\bBearer )(?![a-z]{1,15}\b)[\w.~+/=-]{8,}/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w.-]*/g,
  /()\b(?:hv[sbr]\.[\w-]{20,}|[sbr]\.(?![a-z]+\b)[A-Za-z0-9]{24,}\b)/g,
  /()\b(?:xox[a-z]-|xapp-|gh[pousr]_|github_pat_|glpat-)[\w-]{10,}/g,
  /()\b(?:(?:AKIA|ASIA)[A-Z0-9]{16}\b|AQ[A-Za-z0-9+/]{36}==)/g,
];

/** Programs, and what stands before a secret among their arguments. A space parts two arguments, and `*` is any one. */
const ARGUMENTS = [
  ['(?:mysql|mariadb|mariabackup|xtrabackup)\\w{0,10}', '-p'],
  ['curl|etcdctl', '(?:-[a-zA-Z]{0,5}[uU]|--user|--proxy-user)(?: |=)?[\\w.@-]{1,100}:'],
  ['rabbitmqctl', '(?:add_user|change_password|authenticate_user) * '],
  ['(?:redis|valkey)-cli', '-a '],
  ['vault', `(?:unseal|login|unwrap) (?:-* ){0,4}(?![A-Za-z-]{1,15}(?:[^\\w.+/]|\\.?$|\\.\\s))`],
  ['mongo(?:sh|dump|restore)?|(?:docker|podman|helm|skopeo).{1,20}login', '-p '],
  ['sshpass', '(?<=sshpass.{1,6})-p(?: )?'],
  ['ldap[a-z]{3,6}', '-w '],
  ['ipmitool|sqlcmd', '-P '],
  ['openssl', 'pass:'],
  ['pro|ubuntu-advantage', 'attach (?=\\w{20})'],
  ['microk8s', 'join [\\w.]{1,200}:\\d{1,5}/'],
] as const;

/** As a shell shows arguments, and as Python and JSON list them. */
const NOTATIONS = [
  { gap: ' {1,5}', word: String.raw`[^\s"']{1,200}`, secret: `"[^"]{1,500}"|'[^']{1,500}'|${WORD}` },
  { gap: `${QUOTE}, ?${QUOTE}`, word: `[^"']{1,200}`, secret: `[^"']+?(?=${QUOTE}|$)` },
];

/** An option, a placeholder or a variable in the secret's place is left. */
function amongArguments([program, before]: readonly [string, string]): SecretKind {
  const patterns = NOTATIONS.map(({ gap, word, secret }) => {
    const lead = gap + before.replaceAll(' ', `(?:${gap})`).replaceAll('*', word);
    return new RegExp(
      String.raw`(${lead})(?<=\b(?:${program})\b.{0,500})(?![\s<$-]|\[masked|["'][,\]])(?:${secret})`,
      'g',
    );
  });
  return { hint: new RegExp(String.raw`\b(?:${program})\b`), patterns };
}

export const secretKinds: readonly SecretKind[] = [
  { hint: /@|:\/\//, patterns: IN_ADDRESSES },
  {
    hint: /pass|pw|secret|token|credential|macaroon|key|auth|cookie|identified|salt|psk|community|sig|login/i,
    patterns: NAMED,
  },
  ...ARGUMENTS.map(amongArguments),
  { hint: /Bearer |eyJ|[\w+/-]{14}/, patterns: BY_SHAPE },
];

/** As in a pod's environment, and in pydantic's errors, where a name and its value take a line each. */
export const NAME_BEFORE_VALUE = new RegExp(
  String.raw`\b(?:name|key)["']?: ["']?[\w.-]{0,60}${NAME}["']?,?$|^[\w.-]{0,60}${NAME}$`,
  'i',
);
export const VALUE_AFTER_NAME = /(\bvalue["']?: |\binput_value=).+?(?=, input_type=|$)/;
