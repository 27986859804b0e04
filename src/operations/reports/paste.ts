import { linkModels } from '../../checks/across-models/link';
import { diagnose } from '../../checks/diagnose';
import type { Examination } from '../../collect/examine';
import { verdicts } from '../../diagnosis/finding';
import { HopError } from '../../ports/hop-error';
import { InputError } from '../../ports/input-error';
import type { Snapshot } from '../../snapshot/snapshot';
import { listOf } from '../../text/wording';
import { accessOf, requireInsider } from '../access/access';
import type { Bot, Pasted, Request } from '../bot';
import { toReport } from './report';

const MAX_REPORTS = 3;

/** A status that a person sent to the bot. */
export interface Paste {
  readonly text: string;
  /** The ids of files, which are read with the text. */
  readonly files: readonly string[];
  /** Why the end of the text is missing, if the chat cut it. */
  readonly cut?: string;
  /** Where the report goes. A refusal does not: Slack shows no private answer in a thread that has no replies. */
  readonly thread?: string;
  /** Whether the channel can already see it. Nobody else sees a slash command. */
  readonly isPublic: boolean;
}

function withGaps(snapshot: Snapshot, gaps: readonly string[]): Snapshot {
  if (gaps.length === 0) return snapshot;
  const { status, namespace } = snapshot;
  return {
    ...snapshot,
    status: { ...status, gaps: [...gaps, ...(status.gaps ?? [])] },
    namespace: namespace && { ...namespace, podsOmitted: true },
  };
}

async function read({ chat, readPaste }: Bot, { text, files, cut }: Paste): Promise<Pasted> {
  const fetched = await Promise.allSettled(files.map((id) => chat.readFile(id)));
  const uploads = fetched.flatMap((file) => (file.status === 'fulfilled' ? [file.value] : []));
  const failures = fetched.flatMap((file): unknown[] => (file.status === 'rejected' ? [file.reason] : []));
  // Half a row would be refused, or misread.
  const content = cut === undefined ? text : text.slice(0, text.lastIndexOf('\n') + 1) || text;
  try {
    const { snapshots, ...rest } = await readPaste(
      text === '' && files.length > 0 ? uploads : [...uploads, { name: '', content }],
    );
    const gaps = [
      ...(cut === undefined ? [] : [cut]),
      ...failures.flatMap((each) => (each instanceof HopError ? each.message : [])),
    ];
    return { snapshots: snapshots.map((snapshot) => withGaps(snapshot, gaps)), ...rest };
  } catch (error) {
    // What was cut off, or could not be fetched, may be the status.
    throw cut !== undefined && error instanceof InputError
      ? new InputError(cut, { cause: error })
      : (failures[0] ?? error);
  }
}

/** The models with problems, or else the worst one. The rest are only named. */
function chosenOf(all: readonly Examination[]): { shown: Examination[]; others?: string } {
  const rank = ({ diagnosis }: Examination): number => verdicts.indexOf(diagnosis.verdict);
  const ranked = all.toSorted((a, b) => rank(a) - rank(b));
  const shown = ranked.filter(
    ({ diagnosis }, at) => at === 0 || (at < MAX_REPORTS && diagnosis.verdict === 'problems'),
  );
  const names = ranked
    .slice(shown.length)
    .map(({ snapshot, diagnosis }) => `${snapshot.model.name ?? 'unnamed'} (${diagnosis.verdict})`);
  return { shown, others: names.length > 0 ? `Other models here: ${listOf(names, 10)}.` : undefined };
}

/** No access rule applies, but the report of a paste that the channel has not seen stays within the organisation. */
async function whoSeesReport(bot: Bot, { asker }: Request, { isPublic }: Paste): Promise<'channel' | 'asker'> {
  if (!isPublic) return (await accessOf(bot, asker)).room === 'internal' ? 'channel' : 'asker';
  await requireInsider(bot, asker);
  return 'channel';
}

/** Nothing is read from the model's controller. */
export async function checkPaste(bot: Bot, request: Request, paste: Paste): Promise<void> {
  const { asker } = request;
  const audience = await whoSeesReport(bot, request, paste);
  const pasted = await read(bot, paste);
  const judged = (snapshot: Snapshot): Examination => ({
    snapshot,
    diagnosis: diagnose(snapshot, bot.thresholds, bot.userChecks),
  });
  const { shown, others } = chosenOf(
    linkModels(pasted.snapshots.map(judged)).filter((_, at) => !pasted.evidenceOnly.has(at)),
  );
  for (const examination of shown) {
    const report = toReport(examination, { findings: examination.diagnosis.findings, snoozed: 0, ignored: 0 });
    const note = (examination === shown.at(-1) && [others, pasted.note].join(' ').trim()) || undefined;
    await bot.chat.reply(
      { ...asker, thread: paste.thread },
      { kind: 'report', report, askedBy: asker.user, note },
      audience,
    );
  }
}
