// A digest tells of each risk once, and again only when it has changed, or has gone and come back.
import * as z from 'zod';
import { groupBy } from '../../snapshot/collections';
import type { Model } from '../../snapshot/model';

/** The rest wait for later digests. */
const MOST_TOLD = 10;

export const riskSchema = z.object({ key: z.string(), text: z.string() });

/** One risk, with every model that has it in the same words. */
export interface RiskRow {
  readonly text: string;
  readonly models: readonly Model[];
}

export interface RiskReading {
  readonly model: Model;
  readonly risks?: readonly z.infer<typeof riskSchema>[];
  /** Set where its pods were not read, so that a risk which is not seen may still be there. */
  readonly partial?: string;
}

export interface RisksTold {
  readonly rows: readonly RiskRow[];
  readonly untold: number;
  /** By model UUID, the keys of all the risks that the channel has then heard of. */
  readonly heard: ReadonlyMap<string, string[]>;
}

export function risksToTell(
  readings: readonly RiskReading[],
  heardOf: (model: Model) => readonly string[] | undefined,
): RisksTold {
  const fresh = readings.flatMap(({ model, risks = [] }) =>
    risks.filter(({ key }) => !heardOf(model)?.includes(key)).map((risk) => ({ ...risk, model })),
  );
  const groups = [...groupBy(fresh, ({ text }) => text).values()];
  const told = groups.slice(0, MOST_TOLD);
  const toldBy = groupBy(told.flat(), ({ model }) => model.uuid);
  const heard = readings.map(({ model, risks, partial }): [string, string[]] => {
    const stays = (key: string): boolean => !risks || partial !== undefined || risks.some((each) => each.key === key);
    const added = toldBy.get(model.uuid)?.map(({ key }) => key) ?? [];
    return [model.uuid, [...(heardOf(model) ?? []).filter(stays), ...added]];
  });
  return {
    rows: told.map((alike) => ({ text: alike[0].text, models: alike.map(({ model }) => model) })),
    untold: groups.length - told.length,
    heard: new Map(heard),
  };
}
