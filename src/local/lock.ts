import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../ports/input-error';

/**
 * Claims a file for this process, and returns the function that gives it up. A killed process's claim is void.
 * Each claimant leaves its mark before it looks for others', so two that start together cannot both win.
 */
export function lock(file: string): () => void {
  const directory = dirname(file);
  const prefix = `${basename(file)}.lock.`;
  const mine = `${prefix}${process.pid}.${birthOf(process.pid) ?? ''}.${randomUUID()}`;
  const remove = (mark: string): void => {
    rmSync(join(directory, mark), { force: true });
  };

  writeFileSync(join(directory, mine), '');
  for (const mark of readdirSync(directory).filter((name) => name.startsWith(prefix) && name !== mine)) {
    const [pid, birth] = mark.slice(prefix.length).split('.');
    if (birthOf(Number(pid)) === birth) {
      remove(mine);
      throw new InputError(`Process ${Number(pid)} is using ${directory}. Stop it, or use another directory.`);
    }
    remove(mark);
  }
  return () => {
    remove(mine);
  };
}

/** Tells a living process from an earlier one of the same id, as after a reboot or in a container. */
function birthOf(pid: number): string | undefined {
  try {
    if (existsSync('/proc/self/stat')) return linuxBirthOf(pid);
    process.kill(pid, 0);
    return 'alive';
  } catch {
    return undefined;
  }
}

/** The state and the start time are fields 3 and 22 in proc_pid_stat(5). */
function linuxBirthOf(pid: number): string | undefined {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields[0] === 'Z' ? undefined : fields[19];
}
