// `juju status db` leaves out what is not db's, and its output does not say so. The command above a paste does.

const ARGUMENTS = /\bjuju(?:\.exe)? status((?: \S{1,200}){0,40})/;
const TAKES_VALUE = /^(?:-m|-o|--model|--output|--format|--watch|--retry-count|--retry-delay)$/;
const ENDS_COMMAND = /^\d?[|><;&#]/;

/** Whether this line is a `juju status` that names what to show, or whose output goes through grep. */
export function isFilteringCommand(line = ''): boolean {
  const words = ARGUMENTS.exec(line.slice(0, 1000))?.[1]?.split(' ').slice(1) ?? [];
  const end = words.findIndex((word) => ENDS_COMMAND.test(word));
  const own = end < 0 ? words : words.slice(0, end);
  return (
    own.some((word, at) => !word.startsWith('-') && !TAKES_VALUE.test(own[at - 1] ?? '')) ||
    /\| ?e?grep\b/.test(words.join(' '))
  );
}
