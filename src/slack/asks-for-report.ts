// A report says whether a model is healthy now. Under any other question, its green light would read as a yes.

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})$`);

/** The future, permission, or a quality that no check judges. */
const BEYOND_A_REPORT = anyOf(`
  (?:un)?safe(?:ly)? risky? will would should shall may might survive tolerate handle afford before ready enough
  backed backups? date secure vulnerable compliant redundant highly ha resilient who when where many much long cost
`);

const CHANGE = anyOf(`
  reboot restart drain cordon upgrade refresh update patch migrate move delete remove destroy kill stop shut shutdown
  power take bring turn pull lose scale resize replace deploy redeploy rollback failover bounce touch
  (?:reboot|restart|drain|upgrad|refresh|delet|remov|destroy|kill|stopp|shutt|tak|los|migrat|mov)ing
`);

const FAULT = anyOf(`
  wrong broke broken down fail(?:s|ed|ing|ures?)? errors? erroring blocked stuck waiting crash(?:es|ed|ing)? red sick
  unhealthy unhappy problems? issues? troubles? faults? alarms? matter happening happened why diagnose fix
`);

const HEALTH = anyOf(`
  ok okay alright fine good well healthy health happy green up alive working running back recovered fixed doing going
  looks? looking status state report check
`);

const FILLER = anyOf(`
  a about again all an and any anything are at can could do does everything find for give hows? i if in is it its juju
  know let me model my now of on our out please quick right run see show still tell thanks the there things to today us we
  whats? whether with yet you
`);

const QUESTION = anyOf('is are was were do does did has have hows whats i we');

export const speaksOfHealth = (word: string): boolean => [FAULT, HEALTH].some((kind) => kind.test(word.toLowerCase()));

/** Whether a report on a model answers these words, in which `model` stands for the model's name. */
export function asksForReport(typed: readonly string[]): boolean {
  const words = typed.map((word) => word.toLowerCase());
  const has = (kind: RegExp): boolean => words.some((word) => kind.test(word));
  // The buttons of a report are how one restarts things.
  if (words.join(' ') === 'restart model') return true;
  // In "broken since the upgrade" and "why does the refresh fail", the change is not one that is planned.
  const isPast = has(/^(?:after|since|why)$/);
  const isSupposed = /\bif (?!.*\b(?:is|are)\b)|\bif (?:i|we)\b/.test(words.join(' '));
  if (words[0] === 'why' && !isSupposed) return true;
  if (has(BEYOND_A_REPORT) || isSupposed || (has(CHANGE) && !isPast)) return false;
  if (has(FAULT)) return true;
  // Their words are those of health, and their meaning is not.
  if (/\bhow (?:to|(?:do|can) (?:i|we))\b|\b(?:back|set) (?:model )?up\b/.test(words.join(' '))) return false;
  const others = words.filter((word) => !FILLER.test(word) && !HEALTH.test(word));
  // One other word may name an application.
  if (has(HEALTH)) return others.length <= 1 || isPast;
  return others.length === 0 || !(QUESTION.test(words[0] ?? '') || has(/^(?:if|whether|what|how|which)$/));
}
