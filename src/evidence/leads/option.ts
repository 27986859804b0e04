// A value that the charm rejects, to the option that a person set.
import { readsActive } from '../../conditions/unit-health';
import { dashed } from '../../knowledge/declared-names';
import { juju } from '../../snapshot/commands';
import { listOf } from '../../text/wording';
import { textAround, type Lead } from '../lead';
import { charmFrameOf } from '../lines';

/** Among more than this, naming them is no help. */
const MOST_SUSPECTS = 4;

export const option: Lead = ({ snapshot, application: { name, units }, hook, telling }) => {
  if (!telling || telling.line.by === 'juju') return undefined;
  const rule = telling.signature.known?.rule;
  const isAboutValue = rule?.follow === 'data';
  const isOfRelation = telling.line.endpoint !== undefined || hook?.includes('-relation-') === true;
  // Its peers have the same configuration.
  const mayBeSet = (hook === 'config-changed' && !units.some(readsActive)) || (isAboutValue && !isOfRelation);
  const lookups = [{ kind: 'options', application: name }] as const;
  const options = snapshot.options?.get(name);
  if (!options) {
    const advice = [
      { title: 'Look for the option that gave it that value', commands: [juju(snapshot, 'config', name)] },
    ];
    return { lookups, advice: mayBeSet && isAboutValue && !rule.advice ? advice : [] };
  }

  const words = new Set(dashed(textAround(telling)).match(/[a-z][a-z\d-]{2,80}/g));
  // A plain word such as `port` is in many a line by chance.
  const named = options.filter(
    (each) => words.has(dashed(each.name)) && (each.source === 'user' || /[-_]/.test(each.name)),
  );
  const set = options.filter(({ source }) => source === 'user');
  // A full disk fails config-changed whatever was set.
  const isUnexplained = isAboutValue || !rule || telling.signature.isWrapper;
  // A function is often named after the option that it reads, or after the end of its name.
  const reader = dashed(charmFrameOf(telling.line.chain)?.function ?? '');
  const read = set.filter((each) => reader.endsWith(`-${dashed(each.name).split('-').slice(-2).join('-')}`));
  const hinted = isUnexplained
    ? set.filter((each) =>
        dashed(each.name)
          .split('-')
          .some((part) => part.length > 4 && words.has(part)),
      )
    : [];
  const suspects = [named, read, hinted, mayBeSet && isUnexplained ? set : []].find((each) => each.length > 0) ?? [];
  if (suspects.length === 0 || suspects.length > MOST_SUSPECTS) return { lookups };

  const names = listOf(suspects.map((each) => each.name));
  const [these, are] = suspects.length === 1 ? ['option', 'is'] : ['options', 'are'];
  const setAmong = suspects.flatMap((each) => (each.source === 'user' ? each.name : []));
  const setter =
    setAmong.length === suspects.length
      ? 'which a person has set'
      : setAmong.length > 0
        ? `of which a person has set ${listOf(setAmong)}`
        : `which ${are} not set`;
  const fact =
    suspects === set
      ? `The only ${these} that a person has set ${are} ${names}`
      : `${suspects === named ? 'The line names' : 'It seems to concern'} the ${these} ${names}, ${setter}`;
  return {
    trail: [{ subject: name, fact, source: 'configuration' }],
    says: `${fact}.`,
    advice: [
      {
        title: `Check the value of ${names}`,
        commands: suspects.map((each) => juju(snapshot, 'config', name, each.name)),
      },
    ],
    lookups,
  };
};
