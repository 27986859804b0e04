import type { Notice } from '../operations/notices';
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

export function viewOf(notice: Notice, budget = MESSAGE_BUDGET): Message {
  switch (notice.kind) {
    case 'said':
      return saidView(notice);
    case 'problem':
      return problemView(notice);
    case 'help':
      return helpView(notice);
    case 'doctor':
      return doctorView(notice, budget);
    case 'explanation':
      return explanationView(notice);
    case 'checks':
      return checksView(notice);
    case 'models':
      return modelsView(notice, budget);
    case 'which-model':
      return whichModelView(notice);
    case 'report':
      return reportView(notice, budget);
    case 'evidence':
      return evidenceView(notice, budget);
    case 'details':
      return detailsView(notice, budget);
    case 'which-part':
      return whichPartView(notice);
    case 'errors':
      return errorsView(notice, budget);
    case 'changes':
      return changesView(notice, budget);
    case 'placements':
      return placementsView(notice, budget);
    case 'safety':
      return safetyView(notice, budget);
    case 'plan':
      return planView(notice);
    case 'running-plans':
      return runningPlansView(notice, budget);
    case 'approval-wanted':
      return approvalView(notice);
    case 'runbook':
      return runbookView(notice, budget);
    case 'history':
      return historyView(notice, budget);
    case 'snooze-choice':
      return snoozeChoiceView(notice);
    case 'snoozed':
      return snoozedView(notice);
    case 'snoozes':
      return snoozesView(notice, budget);
    case 'digest':
      return digestView(notice, budget);
    case 'subscription':
      return subscriptionView(notice);
    case 'fleet':
      return fleetView(notice, budget);
    case 'alert':
      return alertView(notice, budget);
    case 'alert-news':
      return alertNewsView(notice, budget);
    case 'alert-raised':
      return alertRaisedView(notice);
    case 'incidents':
      return incidentsView(notice, budget);
    case 'incident':
      return incidentMarkdownView(notice, budget);
    case 'watching':
      return watchingView(notice);
    case 'watches':
      return watchesView(notice, budget);
    case 'order-changed':
      return orderChangedView(notice);
    case 'which-window':
      return whichWindowView(notice, budget);
    case 'windows':
      return windowsView(notice, budget);
    case 'maintenance-over':
      return maintenanceOverView(notice, budget);
  }
}

export function render(notice: Notice, budget?: number): SlackMessage {
  return toBlockKit(viewOf(notice, budget));
}
