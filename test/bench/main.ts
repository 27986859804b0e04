// `npm run bench [NAME…]`. The method is in docs/performance.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { archive } from './archive';
import { clientFleet } from './client-fleet';
import { command, crowd } from './command';
import { digest } from './digest';
import { file, podTables, growth, log, logRules, refusals, scale } from './file';
import { coldStart, warmAnswer } from './receiver';
import { watch } from './watch';

const benchmarks = {
  'cold-start': coldStart,
  'warm-answer': warmAnswer,
  command,
  crowd,
  file,
  log,
  'log-rules': logRules,
  archive,
  'pod-tables': podTables,
  refusals,
  scale,
  growth,
  client: clientFleet,
  digest,
  watch,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const unknown = names.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) {
  console.error(`There is no benchmark ${unknown}. Choose from: ${Object.keys(benchmarks).join(', ')}.`);
  process.exit(2);
}

const load = () => loadavg()[0].toFixed(2);
const verdict = (met) => (met === undefined ? '' : met ? 'met' : 'MISSED');

function printRow(...cells) {
  const widths = [52, 20, 28, 22];
  console.log(
    cells
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
console.log(`${cpus().length} × ${cpus()[0].model}, ${memory}, ${process.platform}, Node ${process.version}`);
console.log(`Load average before the run: ${load()}. Above 1.5, other work distorts the figures.\n`);
printRow('What', 'Figure', 'Baseline', 'Target', 'Result');

const results = [];
for (const name of names) {
  const folder = mkdtempSync(join(tmpdir(), 'juju-check-bench-'));
  const cleanups = [() => rmSync(folder, { recursive: true })];
  console.log(`\n${name} (load ${load()})`);
  try {
    for await (const row of benchmarks[name]({ folder, atEnd: (cleanup) => cleanups.push(cleanup) })) {
      printRow(`  ${row.what}`, row.figure, row.baseline ?? '', row.target ?? '', verdict(row.met));
      if (row.note) console.log(`      ${row.note}`);
      if (row.met !== undefined) results.push(row.met);
    }
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
}
console.log(`\n${results.filter(Boolean).length} of ${results.length} targets met.`);
