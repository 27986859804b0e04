import * as z from 'zod';
import { checks } from '../../checks';
import { examine } from '../../collect/examine';
import { followOffers } from '../../collect/follow-offers';
import { InputError } from '../../ports/input-error';
import { parseSpan } from '../../text/span';
import { explanationView } from '../../views/answers';
import { examineAll } from '../all';
import type { Answer } from '../answer';
import { checkNamed } from '../explain';
import { findModel } from '../find-model';
import {
  changesSchema,
  findSchema,
  fleetSchema,
  logsSchema,
  reportSchema,
  safeSchema,
  showSchema,
} from '../json/schemas';
import { newCall, type Fleet } from '../live-fleet';
import { fleetAnswer, reportAnswer } from '../print-report';
import { answerChanges, answerFind, answerLogs, answerSafe, answerShow } from '../questions';

interface Tool<Input = unknown> {
  readonly description: string;
  readonly input: z.ZodType<Input>;
  readonly output: z.ZodObject;
  readonly run: (fleet: Fleet, input: Input) => Promise<Answer>;
}

function tool<Input>({ run, ...rest }: Tool<Input>): Tool {
  return { ...rest, run: (fleet, given) => run(fleet, rest.input.parse(given)) };
}

const word = z.string().min(1).max(1000);
const model = word.describe('[CONTROLLER:][OWNER/]NAME');
const models = word.default('*').describe('[CONTROLLER:][OWNER/]NAME, where * stands for anything');

export const tools: Record<string, Tool> = {
  model: tool({
    description: 'Diagnose one Juju model: its verdict, and each problem with its cause, evidence and fix.',
    input: z.strictObject({
      model: model.optional().describe('[CONTROLLER:][OWNER/]NAME; by default, the current or only one'),
    }),
    output: reportSchema,
    async run(fleet, { model: name }) {
      const found = await findModel(fleet, name);
      const own = await examine(fleet.sources, found, newCall('interactive'));
      return reportAnswer(await followOffers(fleet.sources, own, newCall('interactive')));
    },
  }),
  all: tool({
    description: 'Diagnose every model that fits a pattern, worst first. It also tells which models there are.',
    input: z.strictObject({ pattern: models }),
    output: fleetSchema,
    async run(fleet, { pattern }) {
      const { examinations, unread } = await examineAll(fleet, pattern);
      return fleetAnswer(examinations, unread);
    },
  }),
  show: tool({
    description: 'Describe one application, unit or machine: its states, charm, relations and findings.',
    input: z.strictObject({ model, name: word.describe('Such as db, db/0, db/leader or 2') }),
    output: showSchema,
    run: (fleet, { model: typed, name }) => answerShow(fleet, typed, name),
  }),
  logs: tool({
    description: "Give a unit's latest distinct errors and warnings, with secrets masked.",
    input: z.strictObject({ model, unit: word.describe('Such as db/0 or db/leader') }),
    output: logsSchema,
    run: (fleet, { model: typed, unit }) => answerLogs(fleet, typed, unit),
  }),
  changes: tool({
    description: 'List what changed in a model, in order.',
    input: z.strictObject({ model, duration: word.default('2h').describe('How far to look back, such as 90m or 2d') }),
    output: changesSchema,
    run(fleet, { model: typed, duration }) {
      const span = parseSpan(duration);
      if (!span) throw new InputError('Give a duration with its unit, such as 90m or 2d.');
      return answerChanges(fleet, typed, span);
    },
  }),
  find: tool({
    description: 'List the models in which a charm or an application runs, with its health in each.',
    input: z.strictObject({ pattern: word.describe('Its name, where * stands for anything'), models }),
    output: findSchema,
    run: (fleet, { pattern, models: among }) => answerFind(fleet, pattern, among),
  }),
  safe: tool({
    description: 'Say whether a reboot, drain, refresh or upgrade is safe now, and in what order. It makes no change.',
    input: z.strictObject({
      model,
      change: z.enum(['reboot', 'drain', 'refresh', 'upgrade']),
      targets: z
        .array(word)
        .max(1000)
        .default([])
        .describe('Machines or units to reboot, nodes to drain, or the application to refresh'),
    }),
    output: safeSchema,
    run: (fleet, { model: typed, change, targets }) => answerSafe(fleet, typed, [change, ...targets]),
  }),
  explain: tool({
    description: 'Say what a check finds, why that matters and how to fix it.',
    input: z.strictObject({ check: word.describe("A finding's check, such as hook-failed") }),
    output: z.object({ check: z.string(), finds: z.string(), matters: z.string(), fix: z.string() }),
    run({ sources: { userChecks = [] } }, { check: name }) {
      const check = checkNamed(name, [...checks, ...userChecks]);
      return Promise.resolve({
        json: () => ({ check: check.id, ...check.explanation }),
        message: () => explanationView({ kind: 'explanation', check }),
      });
    },
  }),
};
