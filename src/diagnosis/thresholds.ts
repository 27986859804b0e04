/** How long each state may last before it is an alarm. */
export const defaultThresholds = {
  stuckInitWarningMinutes: 2,
  stuckInitCriticalMinutes: 5,
  staleUnitMinutes: 10,
  hungHookMinutes: 30,
  actionMinutes: 120,
  agentStartMinutes: 30,
  pendingPodMinutes: 5,
  relationMinutes: 15,
  scaleMinutes: 15,
  newPodMinutes: 2,
  settleMinutes: 10,
  waitMinutes: 30,
  removalMinutes: 30,
  migrationMinutes: 60,
};

export type Thresholds = Readonly<typeof defaultThresholds>;
