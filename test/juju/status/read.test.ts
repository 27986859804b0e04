import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { diagnose } from '../../../src/checks/diagnose';
import { MAX_INPUT_LINES } from '../../../src/input/paste';
import { MAX_INPUT_BYTES } from '../../../src/input/text';
import { readStatus } from '../../../src/juju/status/read';
import { MAX_TABLE_LINES } from '../../../src/juju/status/table/read';
import { InputError } from '../../../src/ports/input-error';
import { snapshotOfStatus } from '../../../src/snapshot/snapshot';
import { statusSchema } from '../../../src/snapshot/status';
import { fixture, hardWrap, journeys, sharedFacts } from '../../support/statuses';

const table = fixture('status/machines.txt');
const yaml = fixture('status/machines.yaml');
const json = `${JSON.stringify(parse(yaml))}\n`;
const prettyJson = `${JSON.stringify(parse(yaml), null, 2)}\n`;
const fullStatus = fixture('status/machines.fullstatus.json');
const enveloped = `{"request-id": 7, "response": ${fullStatus}}\n`;
const formats = Object.entries({ table, yaml, json, prettyJson, fullStatus, enveloped });

const pairsOf = ({ relations }) =>
  relations
    .map((each) => [each.interface, ...each.endpoints.map((end) => `${end.application}:${end.name}`).sort()])
    .sort();

describe.each(formats)('a status as %s', (_, text) => {
  const status = readStatus(text);

  it('gives the same facts as the table', () => {
    expect(statusSchema.parse(status)).toEqual(status);
    expect(sharedFacts(status)).toEqual(sharedFacts(readStatus(table)));
    expect(pairsOf(status)).toEqual(pairsOf(readStatus(table)));
  });

  it.each(journeys)('reads the same %s', (_, change) => {
    expect(readStatus(change(text))).toEqual(status);
  });
});

it('gives the same facts for a Kubernetes model as JSON and as a table', () => {
  const [fromJson, fromTable] = ['json', 'txt'].map((end) =>
    sharedFacts(readStatus(fixture(`status/kubernetes.${end}`))),
  );
  expect(fromTable).toEqual(fromJson);
});

it.each([
  ['that a terminal wrapped', hardWrap(80)(json)],
  ['whose quotes were all curled', prettyJson.replace(/(?<=[\s{[])"/g, '“').replaceAll('"', '”')],
])('reads JSON %s', (_, text) => {
  expect(readStatus(text)).toEqual(readStatus(json));
});

describe('bytes that are not UTF-8', () => {
  const findingsOf = (input) => diagnose(snapshotOfStatus(readStatus(input))).findings.map(({ summary }) => summary);

  it('cost one character each', () => {
    const [before, after] = table.split('Primary');
    const bytes = Buffer.concat([Buffer.from(`${before}clé `), Buffer.of(0xff), Buffer.from(` trouvée${after}`)]);
    expect(readStatus(bytes).applications[1].units[0].workload.message).toBe('clé \uFFFD trouvée');
  });

  it.each([
    ['accents', table.replace('Primary', 'Prêt')],
    ['curly quotes', table.replace(/"([^"\n]*)"/g, '\x93$1\x94')],
    ['non-breaking spaces', table.replaceAll(' ', '\xA0')],
    ['some non-breaking spaces', table.replaceAll('  ', '\xA0 ')],
  ])('leave the findings of a table with %s in Windows-1252', (_, text) => {
    expect(findingsOf(table)).not.toEqual([]);
    expect(findingsOf(Buffer.from(text, 'latin1'))).toEqual(findingsOf(table));
  });
});

const aliasChain = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
const nestedUnits = (depth) => ({ 'a/0': { 'juju-status': {}, subordinates: depth ? nestedUnits(depth - 1) : null } });

it.each([
  ['nothing', ' \n', /is empty/],
  ['prose', 'The model is active and idle.\nAll good.', /not a Juju status\. Line 1 reads "The model/],
  ['an error from the client', 'ERROR model east:admin/x not found', /error from Juju.*not found/],
  ['an error from the controller', '{"request-id":1,"error":"permission denied"}', /error from the controller/],
  ['other JSON', '{"name":"shop"}', /not a Juju status/],
  ['a JSON list', '[1, 2]', /not a Juju status/],
  ['a bundle', 'applications:\n  db:\n    charm: postgresql\n    num_units: 1\n', /not a Juju status/],
  ['a list of pods', fixture('kubectl/pods.json'), /Kubernetes object/],
  [
    'a table of pods',
    'NAME    READY  STATUS   RESTARTS  AGE\nwiki-0  1/1    Running  0         2d',
    /not a Juju status/,
  ],
  [
    'a list of models',
    'Controller: east\n\nModel  Cloud/Region  Type  Status  Machines\nshop*  aws  ec2  available  3',
    /not a Juju status/,
  ],
  ['a status from Juju 1', 'environment: local\nmachines: {}\nservices: {}\n', /Juju 1/],
  ['JSON that is cut short', prettyJson.split('\n').slice(0, 40).join('\n'), /stops at line 40 before it is complete/],
  ['JSON with a fault', prettyJson.replace('"iaas",', '"iaas"'), /Line 5 is not valid JSON/],
  ['two JSON statuses', json + json, /Line 2 has more JSON/],
  ['a table and then JSON', table + json, /Line 38 starts a second status, as JSON/],
  ['a table and then YAML', table + yaml, /Line 38 starts a second status, as YAML/],
  ['JSON and then a table', json + table, /Line 2 starts a second status, as a table/],
  ['JSON and then YAML', json + yaml, /Line 2 starts a second status, as YAML/],
  ['YAML and then a table', yaml + table, /starts a second status, as a table/],
  ['YAML and then indented JSON', yaml + prettyJson, /starts a second status, as JSON/],
  ['YAML with a fault', yaml.replace('  type: iaas', '\ttype: iaas'), /Line 3 is not valid YAML/],
  ['two YAML statuses', yaml + yaml, /Line \d+ repeats a key/],
  ['YAML that is cut before its applications', yaml.slice(0, yaml.indexOf('applications:')), /applications is missing/],
  ['YAML that is cut in a unit', yaml.slice(0, yaml.indexOf('db/1:') + 5), /applications\.db\.units\.db\/1 is wrong/],
  ['a value of the wrong type', json.replace('"leader":true', '"leader":7'), /units\.db\/0\.leader is wrong/],
  ['a date that could be two', json.replace('02 May 2024 10:00:00+01:00', '02/05/2024'), /"02\/05\/2024" as a time/],
  ['a chain of YAML aliases', ['model:', '  name: &a0 lol', ...aliasChain].join('\n'), /aliases add over/],
  ['a loop of YAML aliases', 'model:\n  a: &a\n    b: *a\n', /aliases add over/],
  ['deep YAML', `model:\n  name: ${'['.repeat(5000)}`, /nested over 50 deep/],
  [
    'deep subordinates',
    JSON.stringify({ ...parse(yaml), applications: { a: { units: nestedUnits(20) } } }),
    /nested over 8/,
  ],
  ['too many bytes', new Uint8Array(MAX_INPUT_BYTES + 1), /limit of 64 MB/],
  ['too long a table', `x${'\n'.repeat(MAX_TABLE_LINES)}`, /limit of 250,000 lines for a table/],
  ['too many lines', `x${'\n'.repeat(MAX_INPUT_LINES)}`, /limit of 2,000,000 lines/],
])('refuses %s and says why', (_, input, message) => {
  expect(() => readStatus(input)).toThrow(
    expect.objectContaining({ name: InputError.name, message: expect.stringMatching(message) }),
  );
});
