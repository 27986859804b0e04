export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values) => percentile(values, 0.5);

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The measurements take turns, so that a change in the machine's load falls on all alike. */
async function samplesOf(runs, measurements) {
  const samples = measurements.map(() => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, measure] of measurements.entries()) samples[index].push(await measure(run));
  }
  return samples;
}

export const medians = async (runs, ...measurements) => (await samplesOf(runs, measurements)).map(median);

/** For a small difference between two times, which the noise in their medians would swamp. Noise only adds time. */
export const fastest = async (runs, ...measurements) =>
  (await samplesOf(runs, measurements)).map((times) => Math.min(...times));

export const number = (value) => value.toLocaleString('en');

export function duration(ms) {
  if (ms >= 2000) return `${(ms / 1000).toFixed(1)} s`;
  return `${ms.toFixed(ms < 20 ? 1 : 0)} ms`;
}

/** A row whose target is a multiple of its baseline. */
export function within(limit, what, ms, baselineMs, baselineName) {
  return {
    what,
    figure: `${duration(ms)}, ${(ms / baselineMs).toFixed(2)} ×`,
    baseline: `${duration(baselineMs)} ${baselineName}`,
    target: `at most ${limit} ×`,
    met: ms <= limit * baselineMs,
  };
}
