// Any argument of a failed command may be a secret, and no list of programs can say which. So few are shown.

const STRING = String.raw`[bu]?(?:'(?:[^'\\]|\\.)*(?:'|$)|"(?:[^"\\]|\\.)*(?:"|$))`;
// One ellipsis in a raw string would stay in the built program, which Node reads sooner if it is all ASCII.
const ARGUMENT = String.raw`(?:\w{0,10}Path\(${STRING}\)|${STRING}|\w{1,20}|\u2026)`;

/** As Python's subprocess, Pebble's client and the charm libraries list a command. The list may have been cut. */
const AS_LIST = new RegExp(
  String.raw`(\b(?:[Cc]ommand|cmd|executing|(?:CompletedProcess\(|Popen: .{0,30})args|CalledProcessError\(-?\d{1,3},)[:=]? ?['"]?[[(])((?=[bu]?['"]|\w{0,10}Path\()${ARGUMENT}(?:, ?${ARGUMENT})*)`,
  'g',
);

/** As subprocess shows a command that a shell ran. Its quotes are not escaped, so only the words after it end it. */
const AS_LINE = /(\bCommand ')(?![[(])(.+?)(?=' (?:returned|timed out|died)|$)/g;

const WRAPPER = /^(?:sudo|env|nice|timeout|\d+)$/;
const SUBCOMMAND = /^[a-z][a-z_-]{0,30}$/;

/** These take no secret, and their arguments are the package, service, relation or secret that failed. */
const HARMLESS =
  /^(?:apt|apt-get|dpkg|systemctl|service|modprobe|mkdir|chown|chmod|snap (?:install|refresh|remove|start|stop|restart|connect)|(?:secret|secret-info|relation|network|resource|storage|config)-get|relation-(?:list|ids))(?: |$)/;

/** How many of a command's words may be shown. */
function shownOf(words: readonly string[]): number {
  const start = words.findIndex((word) => !WRAPPER.test(word));
  const [program = '', next = ''] = words.slice(start);
  if (/[\s=]/.test(program)) return start;
  if (start < 0 || HARMLESS.test(`${program.slice(program.lastIndexOf('/') + 1)} ${next}`)) return words.length;
  return start + (SUBCOMMAND.test(next) ? 2 : 1);
}

function shortLine(command: string): string {
  const words = command.split(' ');
  const shown = /[|;&]/.test(command) ? Math.min(shownOf(words), 1) : shownOf(words);
  return shown < words.length ? [...words.slice(0, shown), '…'].join(' ') : command;
}

function shortList(list: string): string {
  const items = list.match(new RegExp(ARGUMENT, 'g')) ?? [];
  const words = items.map((item) => /['"](.*)['"]/.exec(item)?.[1] ?? item);
  if (words.length === 1 && words[0]?.includes(' ')) return `'${shortLine(words[0])}'`;
  const shown = shownOf(words);
  return shown < items.length ? [...items.slice(0, shown), '…'].join(', ') : list;
}

/** `['vault', 'login', 'hunter2']` becomes `['vault', 'login', …]`. */
export function withoutArguments(line: string): string {
  if (!/ommand|cmd|executing|Process|Popen/.test(line)) return line;
  return line
    .replace(AS_LIST, (_whole, lead: string, list: string) => lead + shortList(list))
    .replace(AS_LINE, (whole, lead: string, command: string, at: number) => {
      // With no ending, it is a sentence such as "Command 'jq' not found", unless it was cut.
      const isSentence = at + whole.length === line.length && /^[^\s']*'/.test(command);
      return isSentence ? whole : lead + shortLine(command);
    });
}
