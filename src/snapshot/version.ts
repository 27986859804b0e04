/** A pre-release such as `2.9-rc1` counts as 2.9.0, and a fourth (build) number is ignored. */
function numbersOf(version: string): number[] {
  const [, major, minor, patch] = /^(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(version) ?? [];
  return [major, minor, patch].map((part) => Number(part ?? 0));
}

export function isAtLeast(version: string, least: string): boolean {
  const wanted = numbersOf(least);
  const differences = numbersOf(version).map((part, index) => part - (wanted[index] ?? 0));
  return (differences.find((difference) => difference !== 0) ?? 0) >= 0;
}

/** Or later. A model whose version is not known is taken to be older. */
export function isJuju4({ version }: { readonly version?: string }): boolean {
  return isAtLeast(version ?? '0', '4.0.0');
}
