import { groupBy } from '../../snapshot/collections';
import type { LogRecord } from '../../snapshot/log';
import { DAY } from '../../text/time';
import type { Content, Piece } from './piece';

export type LogPiece = Piece<Extract<Content, { kind: 'log' }>>;

/** One that goes on later, or else has more. A debug log's times may be local, so a day's difference is needed. */
function isBetter(records: readonly LogRecord[], than: readonly LogRecord[]): boolean {
  const [own, other] = [records, than].map((each) => Date.parse(each.at(-1)?.time ?? ''));
  const days = Math.trunc(((own ?? NaN) - (other ?? NaN)) / DAY) || 0;
  return days === 0 ? records.length > than.length : days > 0;
}

/**
 * The records of each log. A crash dump has an agent's lines twice, in the debug log and in the agent's own file, so of
 * the logs that were found in one, each agent is taken from a single log.
 */
export function logsOf(pieces: readonly LogPiece[]): LogRecord[][] {
  const best = new Map<string, { readonly piece: LogPiece; readonly records: LogRecord[] }>();
  for (const piece of pieces.filter(({ origin }) => origin.isFound)) {
    for (const [entity, records] of groupBy(piece.records, (record) => record.entity)) {
      const rival = best.get(entity ?? '');
      if (entity !== undefined && (!rival || isBetter(records, rival.records))) best.set(entity, { piece, records });
    }
  }
  return pieces.map((piece) =>
    piece.origin.isFound
      ? piece.records.filter(({ entity }) => entity === undefined || best.get(entity)?.piece === piece)
      : piece.records,
  );
}
