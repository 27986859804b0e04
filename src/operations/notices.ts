import type { Check } from '../diagnosis/check';
import type { Runbook } from '../remedies/plan';
import type { Model } from '../snapshot/model';
import type { News } from './alerts/news';
import type { AlertView } from './alerts/view';
import type { Digest } from './digests/compose';
import type { Subscription } from './digests/subscriptions';
import type { Probe } from './doctor';
import type { IncidentAccount, LastTime } from './incidents/accounts';
import type { Window } from './maintenance/windows';
import type { PlanRecord } from './plans/record';
import type { Timeline } from './questions/changes';
import type { Details } from './questions/details';
import type { UnitErrors } from './questions/errors';
import type { Choices } from './questions/part';
import type { Search } from './questions/placements';
import type { Intent } from './questions/question';
import type { Safety } from './questions/safety';
import type { Excerpt } from './reports/evidence';
import type { FindingRef } from './reports/finding-ref';
import type { Report } from './reports/report';
import type { People } from './settings';
import type { Snooze } from './snoozes/record';
import type { ModelAlarm } from './surveys/alarms';
import type { Tally, Unread } from './surveys/tally';
import type { Watch } from './watches/record';

/** Everything that the bot can say. The chat adapter draws each kind; all text in them is plain. */
export type Notice =
  | { kind: 'said'; text: string; by?: string }
  | { kind: 'problem'; text: string; ask?: People; channel?: string }
  /** `topic` is the one command to explain, and `models` get a button each, and so does the `command` that was meant. */
  | {
      kind: 'help';
      problem?: string;
      topic?: string;
      models?: readonly Model[];
      command?: { text: string; label: string };
    }
  | { kind: 'doctor'; probes: readonly Probe[] }
  | { kind: 'explanation'; check: Check }
  | { kind: 'checks'; checks: readonly Check[]; problem?: string }
  | { kind: 'models'; models: readonly Model[]; patterns: readonly string[]; from: number; failures: readonly string[] }
  | {
      kind: 'which-model';
      name: string;
      intent: Intent;
      /** Whether `models` all have the name, or are only near it. */
      several: boolean;
      models: readonly Model[];
      failures: readonly string[];
    }
  /** `logs` is whether they may be shown. */
  | {
      kind: 'report';
      report: Report;
      running?: readonly PlanRecord[];
      askedBy?: string;
      maintenance?: Window;
      lastTimes?: ReadonlyMap<string | undefined, LastTime>;
      note?: string;
      logs?: boolean;
    }
  | { kind: 'evidence'; model: Model; summary: string; evidence: readonly string[]; excerpts: readonly Excerpt[] }
  | { kind: 'details'; model: Model; details: Details; logs: boolean; askedBy?: string }
  | ({ kind: 'which-part'; model: Model; do: 'show' | 'logs' } & Choices)
  | ({ kind: 'errors'; model: Model } & UnitErrors)
  | { kind: 'changes'; model: Model; span: number; timeline: Timeline; askedBy?: string }
  | { kind: 'placements'; search: Search; gaps: readonly string[]; askedBy?: string }
  | { kind: 'safety'; safety: Safety; askedBy?: string }
  | { kind: 'plan'; record: PlanRecord }
  | { kind: 'running-plans'; records: readonly PlanRecord[] }
  | { kind: 'approval-wanted'; record: PlanRecord }
  | { kind: 'runbook'; model: Model; runbook: Runbook; askedBy: string }
  /** `records` start at `from` in the history of `model`, or of all. */
  | { kind: 'history'; records: readonly PlanRecord[]; model?: Model; from: number; hasMore: boolean }
  | { kind: 'snooze-choice'; model: Model; finding: FindingRef }
  | { kind: 'snoozed'; snooze: Snooze }
  | { kind: 'snoozes'; snoozes: readonly Snooze[]; ignores: readonly string[] }
  /** `grantedOnly` is whether a new model that fits its patterns could be missing, for want of a grant. */
  | { kind: 'digest'; digest: Digest; grantedOnly?: boolean }
  /** Here and in `watches`, `hidden` counts the patterns that the asker may not see. */
  | { kind: 'subscription'; subscription?: Subscription; hidden?: number; next?: number; fresh: boolean }
  | { kind: 'fleet'; fleet: Tally; survey: string; from: number }
  /** `meantFor` is the channel that would not take it. */
  | { kind: 'alert'; id: string; view: AlertView; acknowledgedBy?: string; meantFor?: string }
  | { kind: 'alert-news'; news: News }
  | { kind: 'alert-raised'; view: AlertView; waited: number }
  | {
      kind: 'incidents';
      /** One page, which starts at `from`. `models` counts those of an outage. */
      listed: readonly (IncidentAccount & { readonly models: number })[];
      open: number;
      ended: number;
      patterns: string[];
      span: number;
      from: number;
      now: number;
    }
  /** `names` are people's, by their ids. */
  | { kind: 'incident'; account: IncidentAccount; names: ReadonlyMap<string, string>; now: number }
  | { kind: 'watching'; watch: Watch; models: number }
  | { kind: 'watches'; watches: readonly Watch[]; hidden: number }
  | { kind: 'order-changed'; by: string; channel: string; deed: string; mentioned?: People }
  | { kind: 'which-window'; windows: readonly Window[] }
  | { kind: 'windows'; windows: readonly Window[]; fresh: boolean }
  | {
      kind: 'maintenance-over';
      window: Window;
      broken: readonly (ModelAlarm & { readonly worse: boolean })[];
      unread: readonly Unread[];
      /** How many of its models another window still covers. */
      stillCovered: number;
    };

export type NoticeOf<Kind extends Notice['kind']> = Extract<Notice, { kind: Kind }>;
