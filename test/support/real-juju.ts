import { readdirSync, readFileSync } from 'node:fs';

const folder = new URL('../fixtures/real-juju/', import.meta.url);

/** The versions whose API server and client were recorded, all with the same models. */
export const realVersions = readdirSync(folder);

export const recordingOf = (version: string) => new URL(`${version}/frames.jsonl`, folder);

/** What that version's `juju` printed. */
export const printedBy = (version: string, file: string) => readFileSync(new URL(`${version}/${file}`, folder), 'utf8');
