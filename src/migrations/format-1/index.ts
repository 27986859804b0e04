// Versions 0.1 and 0.2 both wrote format 1, in different shapes. A conversion takes either.
import { convertAlert, convertIncident } from './alerts';
import type { Conversion, Split } from './conversion';
import { convertSnooze } from './snoozes';
import { convertReadings, convertReport, convertSurvey } from './surveys';
import { splitWatch } from './watches';

/** By the partition's name, up to its `#`. A kind that is not here still has its shape. */
export const conversions: Partial<Record<string, Conversion>> = {
  alerts: convertAlert,
  incidents: convertIncident,
  readings: convertReadings,
  reports: convertReport,
  snoozes: convertSnooze,
  survey: convertSurvey,
};

export const splits: Partial<Record<string, Split>> = { watches: splitWatch };
