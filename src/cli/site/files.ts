import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parseDocument, type Document } from 'yaml';
import type * as z from 'zod';
import { locateFiles, parseConfig, parseYaml, readText } from '../../config/load';
import { paths } from '../init/layout';

export function readSecret(path: string): string {
  return existsSync(path) ? legacyHookDecode(readFileSync(path)).trim() : '';
}

export function savePrivately(path: string, text: string): void {
  writeFileSync(path, `${text.trim()}\n`, { mode: 0o600 });
}

/** A configuration that is still being filled in. It is read a key at a time, since another may hold a placeholder. */
export class ConfigFile {
  constructor(readonly path: string) {}

  /** As it is written. */
  written<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    return parseConfig(parseYaml(this.text(), this.path), schema, this.path);
  }

  /** A part of what is written, as the program will read it: with each `ca` loaded and each `file:` absolute. */
  loaded<Schema extends z.ZodType>(part: unknown, schema: Schema): z.output<Schema> {
    return parseConfig(locateFiles(part, dirname(this.path), []), schema, this.path);
  }

  /** The path of a file that it names, with or without `file:`. */
  beside(name: string): string {
    return resolve(dirname(this.path), name.replace(/^file:/, ''));
  }

  has(placeholder: string): boolean {
    return this.text().includes(placeholder);
  }

  fillIn(placeholder: string, value: string): void {
    savePrivately(
      this.path,
      this.text().replaceAll(placeholder, () => value),
    );
  }

  /** Sets one key, and keeps the comments and all else. */
  set(key: readonly (string | number)[], value: unknown): void {
    const document: Document = parseDocument(this.text().replace(/\r\n?/g, '\n'));
    const flow = !Array.isArray(value) || value.every((item) => typeof item === 'string');
    document.setIn(key, document.createNode(value, { flow }));
    savePrivately(this.path, document.toString({ lineWidth: 0, flowCollectionPadding: false, singleQuote: true }));
  }

  private text(): string {
    return readText(this.path, this.path);
  }
}

/** The folder that init wrote. */
export interface SiteFiles {
  readonly folder: string;
  readonly bot: ConfigFile;
  readonly proxy: ConfigFile;
}

export function siteFiles(folder: string): SiteFiles {
  return { folder, bot: new ConfigFile(join(folder, paths.bot)), proxy: new ConfigFile(join(folder, paths.proxy)) };
}
