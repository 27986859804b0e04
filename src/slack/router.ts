import { remedyRequestSchema } from '../diagnosis/remedy-request';
import { acknowledge } from '../operations/alerts/acknowledge';
import { addNote } from '../operations/alerts/threads';
import type { Bot, Request } from '../operations/bot';
import { digestNow, showSubscription, subscribe, unsubscribe } from '../operations/digests/commands';
import { listIncidents, showIncident } from '../operations/incidents/commands';
import {
  beginMaintenance,
  beginMaintenanceOf,
  cutMaintenanceShort,
  listMaintenance,
} from '../operations/maintenance/commands';
import { decide, showProgress } from '../operations/plans/decide';
import { showHistory } from '../operations/plans/history';
import { propose } from '../operations/plans/propose';
import { showRunningPlans } from '../operations/plans/running';
import { answerQuestion, findApplications } from '../operations/questions/commands';
import { showDoctor } from '../operations/questions/doctor';
import { Refusal } from '../operations/refusal';
import { listModels, showEvidence, showModel } from '../operations/reports/commands';
import { liftSnooze, listSnoozes, snooze } from '../operations/snoozes/commands';
import { showFleet, surveyFleet } from '../operations/surveys/fleet';
import { listWatches, unwatch, watch } from '../operations/watches/commands';
import type { Job, JobOf } from '../ports/job';
import { decodeClick, type Click } from '../views/clicks';
import { parseCommand, type Command } from './grammar';
import { answerSentence, answerWord, explain, tell } from './guesses';
import { checkMessage, checkShortcut } from './pastes';

async function inTurn(names: readonly string[], act: (name: string) => Promise<void>): Promise<void> {
  for (const name of names) await act(name);
}

function obey(bot: Bot, request: Request, command: Command): Promise<void> {
  switch (command.verb) {
    case 'help':
      return tell(bot, request, { kind: 'help', problem: command.problem, topic: command.topic });
    case 'sentence':
      return answerSentence(bot, request, command.words);
    case 'explain':
      return explain(bot, request, command.words);
    case 'model':
      return (command.orCommand ? answerWord : showModel)(bot, request, command.name);
    case 'show':
    case 'logs':
      return answerQuestion(bot, request, command.model, { do: command.verb, name: command.name });
    case 'changes':
      return answerQuestion(bot, request, command.model, { do: 'changes', span: command.span });
    case 'safe':
      return answerQuestion(bot, request, command.model, {
        do: 'safe',
        change: command.change,
        targets: command.targets,
      });
    case 'find':
      return findApplications(bot, request, command.pattern, command.models);
    case 'models':
      return listModels(bot, request, command.patterns);
    case 'history':
      return showHistory(bot, request, command.name);
    case 'stop':
      return showRunningPlans(bot, request, command.name);
    case 'incidents':
      return listIncidents(bot, request, command);
    case 'note':
      return addNote(bot, request, command.text);
    case 'snoozes':
      return listSnoozes(bot, request);
    case 'all':
      return surveyFleet(bot, request, command.patterns);
    case 'digest':
      return subscribe(bot, request, command);
    case 'digest-now':
      return digestNow(bot, request, command.patterns);
    case 'digest-list':
      return showSubscription(bot, request);
    case 'digest-off':
      return unsubscribe(bot, request);
    case 'watch':
      return inTurn(command.names, (name) => watch(bot, request, name, command.mention));
    case 'unwatch':
      return inTurn(command.names, (name) => unwatch(bot, request, name));
    case 'watch-list':
      return listWatches(bot, request);
    case 'maintenance':
      return beginMaintenance(bot, request, command);
    case 'maintenance-list':
      return listMaintenance(bot, request);
    case 'maintenance-off':
      return cutMaintenanceShort(bot, request, command);
    case 'doctor':
      return showDoctor(bot, request);
  }
}

function obeyClick(bot: Bot, request: Request, click: Click): Promise<void> {
  switch (click.do) {
    case 'check':
      return showModel(bot, request, click.model, click.from);
    case 'watch':
      return watch(bot, request, click.model, click.mention);
    case 'history':
      return showHistory(bot, request, click.model, click.from);
    case 'command':
      return obey(bot, request, parseCommand(click.text));
    case 'models':
      return listModels(bot, request, click.patterns, click.from);
    case 'fleet':
      return showFleet(bot, request, click.survey, click.from);
    case 'end-maintenance':
      return cutMaintenanceShort(bot, request, click);
    case 'show':
    case 'logs':
    case 'changes':
    case 'safe':
      return answerQuestion(bot, request, click.model, click);
    case 'maintain':
      return beginMaintenanceOf(bot, request, click.models, click.reason);
    case 'find':
      return findApplications(bot, request, click.pattern, ['*']);
    case 'evidence':
      return showEvidence(bot, request, click.model, click);
    case 'snooze':
      return snooze(bot, request, click.model, click, click.span);
    case 'incidents':
      return listIncidents(bot, request, click);
    case 'incident':
      return showIncident(bot, request, click.id, click.model);
    case 'acknowledge':
      return acknowledge(bot, request, click.alert);
    case 'lift':
      return liftSnooze(bot, request, click.model, click);
    case 'propose':
      return propose(bot, request, click.model, remedyRequestSchema.parse(click));
    case 'progress':
      return showProgress(bot, request, click.plan);
    case 'confirm':
    case 'approve':
    case 'cancel':
    case 'stop':
      return decide(bot, request, click.plan, click.do);
  }
}

/** Whether all that it asks for is the report on one model. */
export function checksModel(job: Job): boolean {
  if (job.type === 'click') return decodeClick(job.action, job.value)?.do === 'check';
  return job.type === 'command' && parseCommand(job.text).verb === 'model';
}

/** Turns what a person typed, pressed or pasted into the operation that answers it. */
export async function route(bot: Bot, request: Request, job: JobOf<'command' | 'click' | 'paste'>): Promise<void> {
  switch (job.type) {
    case 'command': {
      const command = parseCommand(job.text);
      if (await checkMessage(bot, request, job, command)) return;
      return obey(bot, request, command);
    }
    case 'paste':
      return checkShortcut(bot, request, job);
    case 'click': {
      const click = decodeClick(job.action, job.value);
      if (!click) throw new Refusal('I do not know that button. Check the model again for a new one.');
      return obeyClick(bot, request, click);
    }
  }
}
