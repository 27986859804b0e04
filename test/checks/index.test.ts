import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { USER_STATUS_RULE } from '../../src/checks/causes/groups';
import { causes } from '../../src/checks/causes/table';
import { checks } from '../../src/checks/index';
import { defaultThresholds } from '../../src/diagnosis/thresholds';

const root = join(import.meta.dirname, '../..');
const read = (...parts) => readFileSync(join(root, ...parts), 'utf8');
const ids = checks.map(({ id }) => id);
const sourcesIn = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => ({ name, text: read(folder, name) }));

describe('the index of checks', () => {
  it('has every check in the folder once, each in the file or folder of its name', () => {
    const files = sourcesIn('src/checks').filter(({ text }) => /^export const \w+: Check =/m.test(text));
    expect(files.map(({ name }) => name.replace(/(\/index)?\.ts$/, '')).sort()).toEqual(ids.toSorted());
  });

  it('names no check in the engine', () => {
    const naming = sourcesIn('src/diagnosis').flatMap(({ name, text }) =>
      ids.filter((id) => text.includes(`'${id}'`)).map((id) => `${name}: ${id}`),
    );
    expect(naming).toEqual([]);
  });

  it('names only checks in the table of causes', () => {
    const named = Object.entries(causes).flatMap(([effect, rows]) => [
      effect,
      ...rows.flatMap(({ cause }) => cause ?? []),
    ]);
    expect(named.filter((id) => !ids.includes(id) && id !== USER_STATUS_RULE)).toEqual([]);
  });

  it('documents every threshold with its default', () => {
    for (const [name, minutes] of Object.entries(defaultThresholds)) {
      expect(read('docs/checks/README.md')).toMatch(new RegExp(`\`${name}\` +\\| +${minutes} `));
    }
  });

  it.each(ids)('has the tests of %s', (id) => {
    expect(existsSync(join(root, 'test/checks', `${id}.test.ts`))).toBe(true);
  });

  it.each(checks)('starts each section of the page of $id as explain does; --update writes that', async (check) => {
    const { finds, matters, fix } = check.explanation;
    let page = read('docs/checks', `${check.id}.md`);
    for (const [title, text] of Object.entries({
      'What it finds': finds,
      'Why it matters': matters,
      'How to fix it': fix,
    })) {
      const firstParagraph = new RegExp(`(?<=## ${title}\\n\\n)(.+\\n)+`);
      expect(page).toMatch(firstParagraph);
      page = page.replace(firstParagraph, () => text.replace(/(.{1,120})(?: |$)/g, '$1\n'));
    }
    await expect(page).toMatchFileSnapshot(join(root, 'docs/checks', `${check.id}.md`));
  });
});
