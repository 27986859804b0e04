import type { NoticeOf } from '../operations/notices';
import type { Details } from '../operations/questions/details';
import { leaderOf } from '../operations/questions/part';
import { fullName, type Model } from '../snapshot/model';
import { count, shorten } from '../text/wording';
import {
  andMore,
  asManyAsFit,
  askedByNote,
  buttons,
  checkButton,
  field,
  fields,
  lights,
  message,
  section,
  whatChanged,
  type ButtonSpec,
  type Message,
} from './blocks';
import { bold } from './text';

const MAX_FINDINGS = 5;
const MAX_UNIT_BUTTONS = 5;

export function aboutPart({ uuid }: Model, verb: 'show' | 'logs', name: string, label = name): ButtonSpec {
  return { label, click: { do: verb, model: uuid, name } };
}

function findingItems(findings: Details['findings']): string[] {
  const more = findings.length - MAX_FINDINGS;
  const shown = findings
    .slice(0, MAX_FINDINGS)
    .map(({ severity, summary, check }) => `${lights[severity]} ${shorten(summary, 200)} [${check}]`);
  return more > 0 ? [...shown, `…and ${count(more, 'more finding')}`] : shown;
}

/** The next questions: a unit's log, what it belongs to, and the units that are in trouble. */
function nextButtons({ model, details: { part, findings }, logs }: NoticeOf<'details'>): (ButtonSpec | false)[] {
  const troubled = new Set(findings.flatMap(({ units }) => units));
  const units = part.units.map(({ name }) => name).filter((name) => troubled.has(name));
  const worst = units[0] ?? (leaderOf(part) ?? part.units[0])?.name;
  const charm = part.kind === 'application' ? part.application.charm : undefined;
  return [
    logs && worst !== undefined && aboutPart(model, 'logs', worst, part.kind === 'unit' ? 'Logs' : `Logs of ${worst}`),
    ...(part.kind === 'unit' ? [part.application.name] : units.slice(0, MAX_UNIT_BUTTONS)).map((name) =>
      aboutPart(model, 'show', name, `Show ${name}`),
    ),
    whatChanged(model.uuid),
    charm !== undefined && { label: 'Where else it runs', click: { do: 'find', pattern: charm } },
    findings.length > 0 && checkButton(model, 'Check the model'),
  ];
}

export function detailsView(notice: NoticeOf<'details'>, budget: number): Message {
  const { model, details, askedBy } = notice;
  const { part, health, facts, findings, nearby } = details;
  const name = part.kind === 'machine' ? `machine ${part.name}` : part.name;
  const heading = [`${lights[health]} `, bold(name), ` in ${fullName(model)}`];
  return message(
    heading,
    asManyAsFit(facts, budget, (shown, omitted) => [
      section(heading),
      fields(
        ...shown.map(({ label, lines }) => field(label, ...lines)),
        field('Findings', ...findingItems(findings), findings.length === 0 && 'No finding names it'),
        field('Elsewhere', ...findingItems(nearby)),
      ),
      andMore(omitted),
      askedByNote(askedBy),
      buttons(...nextButtons(notice)),
    ]),
  );
}

export function whichPartView({ model, do: verb, problem, names }: NoticeOf<'which-part'>): Message {
  return message([problem], [section(problem), buttons(...names.map((name) => aboutPart(model, verb, name)))]);
}
