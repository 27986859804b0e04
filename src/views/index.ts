import type { Notice, NoticeOf } from '../operations/notices';
import { alertNewsView, alertRaisedView, alertView } from './alert';
import { checksView, explanationView, modelsView, problemView, saidView, whichModelView } from './answers';
import { MESSAGE_BUDGET, type Message } from './blocks';
import { changesView } from './changes';
import { detailsView, whichPartView } from './details';
import { digestView, subscriptionView } from './digest';
import { doctorView } from './doctor';
import { toBlockKit, type SlackMessage } from './draw/block-kit';
import { errorsView } from './errors';
import { evidenceView } from './evidence';
import { fleetView } from './fleet';
import { helpView } from './help';
import { incidentMarkdownView } from './incident-markdown';
import { incidentsView } from './incidents';
import { maintenanceOverView, whichWindowView, windowsView } from './maintenance';
import { placementsView } from './placements';
import { approvalView, historyView, planView, runbookView, runningPlansView } from './plan';
import { reportView } from './report';
import { safetyView } from './safety';
import { snoozeChoiceView, snoozedView, snoozesView } from './snoozes';
import { orderChangedView, watchesView, watchingView } from './watch';

type Notices = { [Kind in Notice['kind']]: NoticeOf<Kind> };

const views: { [Kind in keyof Notices]: (notice: Notices[Kind], budget: number) => Message } = {
  said: saidView,
  problem: problemView,
  help: helpView,
  doctor: doctorView,
  explanation: explanationView,
  checks: checksView,
  models: modelsView,
  'which-model': whichModelView,
  report: reportView,
  evidence: evidenceView,
  details: detailsView,
  'which-part': whichPartView,
  errors: errorsView,
  changes: changesView,
  placements: placementsView,
  safety: safetyView,
  plan: planView,
  'running-plans': runningPlansView,
  'approval-wanted': approvalView,
  runbook: runbookView,
  history: historyView,
  'snooze-choice': snoozeChoiceView,
  snoozed: snoozedView,
  snoozes: snoozesView,
  digest: digestView,
  subscription: subscriptionView,
  fleet: fleetView,
  alert: alertView,
  'alert-news': alertNewsView,
  'alert-raised': alertRaisedView,
  incidents: incidentsView,
  incident: incidentMarkdownView,
  watching: watchingView,
  watches: watchesView,
  'order-changed': orderChangedView,
  'which-window': whichWindowView,
  windows: windowsView,
  'maintenance-over': maintenanceOverView,
};

export function viewOf<Kind extends keyof Notices>(
  notice: Notices[Kind] & { kind: Kind },
  budget = MESSAGE_BUDGET,
): Message {
  const view: (typeof views)[Kind] = views[notice.kind];
  return view(notice, budget);
}

export function render(notice: Notice, budget?: number): SlackMessage {
  return toBlockKit(viewOf(notice, budget));
}
