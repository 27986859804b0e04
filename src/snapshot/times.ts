export function latest(times: readonly (string | undefined)[]): string | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length === 0 ? undefined : known.reduce((a, b) => (Date.parse(b) > Date.parse(a) ? b : a));
}

export function earliest(times: readonly (string | undefined)[]): string | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length === 0 ? undefined : known.reduce((a, b) => (Date.parse(b) < Date.parse(a) ? b : a));
}

/** In milliseconds. NaN where either is unknown, so that every comparison with it is false. */
export function timeBetween(earlier: string | undefined, later: string | undefined): number {
  return Date.parse(later ?? '') - Date.parse(earlier ?? '');
}
