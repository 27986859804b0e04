import * as z from 'zod';
import type { Check } from '../diagnosis/check';
import { remedyRequestSchema, type RemedyRequest } from '../diagnosis/remedy-request';
import type { Thresholds } from '../diagnosis/thresholds';
import type { Snapshot } from '../snapshot/snapshot';
import type { WriteNeed } from '../writes/kind';
import type { ActionRun } from '../writes/senders';
import { writeSchema } from '../writes/write';

/** What a person confirms. It is stored, and all its text is plain. */
export const planSchema = z.object({
  request: remedyRequestSchema,
  /** Such as `Restart the operator of prometheus`. */
  title: z.string(),
  target: z.string(),
  /** Each write, with the command that it equals. A `label` stands for a command that is too long to list. */
  steps: z.array(z.object({ command: z.string(), label: z.string().optional(), write: writeSchema })),
  /** What a person must have seen to before they confirm. */
  first: z.string().optional(),
  /** Of the fault, as a report would have given it when the plan was made. */
  cause: z.string().optional(),
  disturbs: z.string(),
  success: z.string(),
  /** Whether it has been seen to work on a real Juju. */
  proof: z.string(),
  /** The applications that it changes. */
  applications: z.array(z.string()),
  machines: z.array(z.string()).optional(),
  /** The hooks that its restart of an operator cuts short. */
  interrupts: z.array(z.object({ unit: z.string(), hook: z.string() })).optional(),
  /** The units that success is judged on. */
  units: z.array(z.string()),
  /** How many spaced looks must agree before it is called fixed. */
  looks: z.number(),
  /** How long to wait for the model, between steps and after the last. */
  patienceMinutes: z.number(),
  /** Each new sign of progress renews its patience, until one wait has lasted this many times as long. */
  patienceStretch: z.number().optional(),
});

export type Plan = z.infer<typeof planSchema>;
export type Step = Plan['steps'][number];

/** For a person to follow, where no safe call exists. */
export interface Runbook {
  readonly title: string;
  readonly reason: string;
  readonly steps: readonly { readonly text: string; readonly commands: readonly string[] }[];
  readonly cautions: readonly string[];
}

export type Proposal =
  | { readonly kind: 'plan'; readonly plan: Plan }
  | { readonly kind: 'runbook'; readonly runbook: Runbook }
  /** The fault is gone, or this remedy does not fit it. */
  | { readonly kind: 'none'; readonly reason: string };

/** What a look shows of work under way, such as `web/3 runs stop`. One that the wait has not yet seen is progress. */
export type Signs = readonly string[];

/** Whether a step may be sent, judged on a snapshot taken just before. */
export type Precheck =
  | { readonly kind: 'go' }
  /** What the step would do is already so. */
  | { readonly kind: 'skip' }
  /** An earlier step has not settled, or a source could not be read. */
  | { readonly kind: 'wait'; readonly reason: string; readonly signs?: Signs }
  /** The target is no longer what the person confirmed. */
  | { readonly kind: 'moved'; readonly reason: string };

/** `seen` is what the snapshot shows, as a sentence. */
export type Verification =
  | { readonly kind: 'fixed'; readonly seen: string }
  | {
      /** With `fault-remains` the writes did what they were for, and something is still wrong. */
      readonly kind: 'not-yet' | 'fault-remains';
      readonly seen: string;
      readonly next: string;
      readonly offer?: RemedyRequest;
      /** Waiting will not change it. */
      readonly final?: boolean;
      readonly signs?: Signs;
    }
  /** A source that success is judged on could not be read. */
  | { readonly kind: 'unknown'; readonly seen: string };

export interface Situation {
  readonly snapshot: Snapshot;
  readonly thresholds: Thresholds;
  /** Made of the user's own rules. */
  readonly userChecks?: readonly Check[];
  /** The hooks that the bot lately retried on this model. Only one of these may be skipped. */
  readonly retried: readonly { readonly unit: string; readonly hook: string }[];
  /** For a plan under way. */
  readonly stepsBegun?: number;
  /** By unit, when it had last failed a hook as the plan's first write was sent. */
  readonly failedAt?: Readonly<Record<string, string>>;
  /** The action that it has enqueued, if that could be read. */
  readonly action?: ActionRun;
}

/** What a plan has come to, once what it left in the model has been taken back. */
export interface Aftermath {
  readonly seen: string;
  /** The steps that were taken back before they had done their work. */
  readonly takenBack: readonly number[];
  /** Every step has done its work, so there was nothing left to stop. */
  readonly isComplete: boolean;
}

export interface Remedy {
  /** Its plan repeats the cause, so it is proposed on all that a report would read. */
  readonly tellsCause?: boolean;
  /** What must be read beside the status and the pods. */
  readonly needs?: readonly Exclude<WriteNeed, 'pods'>[];
  readonly propose: (request: RemedyRequest, situation: Situation) => Proposal;
  readonly precheck: (plan: Plan, step: number, situation: Situation) => Precheck;
  /** Its own test of success. `judge` in `fixed.ts` has the last word on "Fixed". */
  readonly verify: (plan: Plan, situation: Situation) => Verification;
  /** For a remedy whose writes are cleaned up after. Nothing where the model does not tell. */
  readonly aftermath?: (plan: Plan, situation: Situation) => Aftermath | undefined;
}
