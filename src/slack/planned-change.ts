// The change that a question in plain words asks about.
import { parseChange, type PlannedChange } from '../safety/planned-change';
import type { Model } from '../snapshot/model';

const verbs: readonly (readonly [PlannedChange['change'], RegExp])[] = [
  ['reboot', /^(?:reboot|restart|bounc|shut|shutt|shutdown|power)(?:e|ing)?$/i],
  ['drain', /^drain(?:ing)?$/i],
  ['refresh', /^refresh(?:ing)?$/i],
  ['upgrade', /^upgrad(?:e|ing)$/i],
];

/** Every other word must name a target, so that no condition in a question is passed over. */
const FILLER = new Set(
  `a am and anything app application are be break breaks can charm could cycle do down fine for from go good happen happens host
  hosts hosting i if in is it its juju k8s kubernetes machine machines may me model node nodes now of off ok okay on our pod pods
  please ready right risky running runs safe safely server should that the there to today under unit units us we what whether
  will with would you`.split(/\s+/),
);

/** `words` are without the model's name. Nothing where they name no change that `safe` judges, or several. */
export function changeAskedAbout(words: readonly string[], { type }: Model): PlannedChange | undefined {
  const changeOf = (word: string): PlannedChange['change'] | undefined =>
    verbs.find(([, verb]) => verb.test(word))?.[0];
  const [change, other] = new Set(words.flatMap((word) => changeOf(word) ?? []));
  if (change === undefined || other !== undefined) return undefined;
  const targets = words.filter((word) => !changeOf(word) && !FILLER.has(word.toLowerCase()));
  const isAboutNode = type === 'caas' && words.some((word) => /^(?:node|host|machine|server)s?$/i.test(word));
  const meant =
    change === 'reboot' && isAboutNode ? 'drain' : change === 'upgrade' && targets.length > 0 ? 'refresh' : change;
  const planned = parseChange([meant, ...targets]);
  return typeof planned === 'string' ? undefined : planned;
}
