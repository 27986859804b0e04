// Follows a live model's alarms to the models whose offers they wait for.
import { LONGEST_CHAIN } from '../checks/across-models/causes';
import { linkModels } from '../checks/across-models/link';
import { awaitedOffersOf } from '../checks/across-models/ties';
import { isAlarm } from '../diagnosis/finding';
import { HopError } from '../ports/hop-error';
import type { Call } from '../ports/models';
import { eitherSignal } from '../ports/runtime';
import { fullName, type Model } from '../snapshot/model';
import { offeringModelFinder } from '../snapshot/offers';
import { SECOND } from '../text/time';
import { examine, type Examination, type Sources } from './examine';

const MOST_MODELS = 4;

/** The report stands without them, so it does not wait long. */
const FOLLOW_TIMEOUT_MS = 10 * SECOND;

function awaitedUrls({ snapshot, diagnosis }: Examination): string[] {
  return diagnosis.findings
    .filter(isAlarm)
    .flatMap((finding) => awaitedOffersOf(snapshot, finding).map(({ url }) => url));
}

/** Examines the models whose offers this one's alarms wait for, and theirs in turn. */
export async function offeringModelsOf(
  sources: Sources,
  own: Examination,
  call: Call,
  mayLook: (model: Model) => boolean = () => true,
): Promise<Examination[]> {
  if (awaitedUrls(own).length === 0) return [];
  const bounded = (): Call => ({ ...call, signal: eitherSignal(call.signal, AbortSignal.timeout(FOLLOW_TIMEOUT_MS)) });
  const offeringModel = offeringModelFinder((await sources.models.list(bounded())).models);
  const reading = bounded();
  const all: Examination[] = [];
  const tried = new Set([fullName(own.snapshot.model)]);
  for (let [step, last] = [0, [own]]; step < LONGEST_CHAIN && last.length > 0; step++) {
    const named = last.flatMap((each) =>
      awaitedUrls(each).flatMap((url) => offeringModel(each.snapshot.model, url) ?? []),
    );
    const next = [...new Set(named)]
      .filter((model) => !tried.has(fullName(model)) && mayLook(model))
      .slice(0, MOST_MODELS + 1 - tried.size);
    for (const model of next) tried.add(fullName(model));
    const results = await Promise.all(next.map((model) => HopError.caught(examine(sources, model, reading))));
    last = results.filter((result): result is Examination => !(result instanceof HopError));
    all.push(...last);
  }
  return all;
}

/**
 * Examines the offering models too, and tells their causes in this one's findings. A model that the asker may not look
 * at is not read. Where one is not read, the finding says what the consumer's own status shows.
 */
export async function followOffers(
  sources: Sources,
  own: Examination,
  call: Call,
  mayLook?: (model: Model) => boolean,
): Promise<Examination> {
  return linkModels([own, ...(await offeringModelsOf(sources, own, call, mayLook))])[0] ?? own;
}
