import { straightenQuotes } from '../../../input/paste';
import { excerpt, replaceCharacter } from '../../../input/text';
import { InputError } from '../../../ports/input-error';
import type { Status, Unit } from '../../../snapshot/status';
import { checkedStatus, knownOffers, withUnits } from '../assemble';
import { gapsOf, shortApplications } from './gaps';
import type { Section } from './headers';
import { rowsOf, scan, type Table } from './scan';

export const MAX_TABLE_LINES = 250_000;

/** Only Kubernetes models have an Address among an application's columns, and no Machine among a unit's. */
function modelType(table: Table): Status['model']['type'] {
  const [app, unit] = [table.headers.get('app')?.columns, table.headers.get('unit')?.columns];
  if (rowsOf(table, 'machine').length > 0 || rowsOf(table, 'unit').some((row) => row.unit.machine)) return 'iaas';
  if (unit?.has('machine')) return 'iaas';
  if (unit?.has('address') || app?.has('address')) return 'caas';
  return ['exposed', 'notes', 'message'].some((column) => app?.has(column)) ? 'iaas' : undefined;
}

/** A subordinate is indented under its principal. Where indents are lost, it has the same address and no machine. */
function unitsOf(table: Table): Unit[] {
  let principal: { readonly unit: Unit; readonly indent: number } | undefined;
  return rowsOf(table, 'unit').map((row) => {
    const { unit, indent } = row;
    const sharesAddress = unit.address !== undefined && unit.address === principal?.unit.address;
    if (
      principal?.unit.machine !== undefined &&
      unit.machine === undefined &&
      (indent > principal.indent || sharesAddress)
    ) {
      return { ...unit, principal: principal.unit.name, machine: principal.unit.machine };
    }
    principal = row;
    return unit;
  });
}

function refusal(lines: readonly string[]): InputError {
  const error = lines.find((line) => line.trimStart().startsWith('ERROR '));
  if (error !== undefined) return new InputError(`This is an error from Juju, not a status: ${excerpt(error)}.`);
  const index = lines.findIndex((line) => line.trim() !== '');
  const opening = index < 0 ? '' : ` Line ${index + 1} reads ${excerpt(lines[index] ?? '')}.`;
  return new InputError(
    `This is not a Juju status.${opening} Give the output of juju status, as a table, JSON or YAML.`,
  );
}

/** The table that `juju status` prints, or any of its sections. It has no dates, so the status has no `takenAt`. */
export function fromTable(lines: readonly string[]): Status {
  if (lines.length > MAX_TABLE_LINES) {
    const limit = MAX_TABLE_LINES.toLocaleString('en');
    throw new InputError(`The input is over the limit of ${limit} lines for a table. Use juju status --format=json.`);
  }
  const table = scan(lines.map((line) => replaceCharacter(straightenQuotes(line), '\t', '  ')));
  if (table.rows.length === 0 && table.emptyModel === undefined) throw refusal(lines);

  const type = modelType(table);
  const [modelRow] = rowsOf(table, 'model');
  const appRows = rowsOf(table, 'app');
  const applications = withUnits(
    appRows.map(({ application, wanted }) =>
      Object.assign(application, { scale: type === 'caas' ? wanted : undefined }),
    ),
    unitsOf(table),
  );
  const machines = rowsOf(table, 'machine').map(({ machine }) => machine);
  const relations = rowsOf(table, 'relation').map(({ relation }) => relation);
  const hasSection = (section: Section): boolean => table.headers.has(section) && !table.elided.has(section);
  const isEmpty = table.emptyModel !== undefined && applications.length === 0;
  const hasRelations = relations.length > 0 && (hasSection('relation') || hasSection('old-relation'));

  const lacksUnits = shortApplications(table, type).length > 0;
  const isFragment = !modelRow && !isEmpty && applications.length === 0;
  const isCut =
    table.elided.has('unit') || table.elided.has('model') || (table.headers.has('app') && applications.length === 0);
  const status = checkedStatus({
    model: { name: table.emptyModel?.split('/').at(-1), ...modelRow?.model, type },
    applications,
    machines: machines.length > 0 || type === 'caas' || isEmpty ? machines : undefined,
    relations: hasRelations || isEmpty ? relations : undefined,
    remoteApplications: rowsOf(table, 'saas').map(({ remote }) => remote),
    offers: knownOffers(rowsOf(table, 'offer').map(({ offer }) => offer)),
    storage: hasSection('storage') ? rowsOf(table, 'storage').map(({ storage }) => storage) : undefined,
    unitsOmitted: lacksUnits || isFragment || isCut ? true : undefined,
  });
  const gaps = gapsOf(table, status);
  return gaps.length > 0 ? { ...status, gaps } : status;
}
