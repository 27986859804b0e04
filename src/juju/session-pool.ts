import type { Session } from './session';
import type { JujuLimits } from './controller-config';

interface Entry {
  readonly opening: Promise<Session>;
  session?: Session;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

/** Keeps one session per path for a while, since a login costs the controller more than most calls do. */
export class SessionPool {
  /** The least recently used comes first. */
  readonly #entries = new Map<string, Entry>();
  readonly #open: (path: string) => Promise<Session>;
  readonly #limits: JujuLimits;
  #closed = false;

  constructor(open: (path: string) => Promise<Session>, limits: JujuLimits) {
    this.#open = open;
    this.#limits = limits;
  }

  /** Whether a call would go over a socket that was opened earlier. */
  holds(path: string): boolean {
    return this.#entries.get(path)?.session?.connection.usable ?? false;
  }

  async use<T>(path: string, work: (session: Session) => Promise<T>): Promise<T> {
    const entry = this.#acquire(path);
    try {
      entry.session = await entry.opening;
      return await work(entry.session);
    } finally {
      this.#release(path, entry);
    }
  }

  /** Calls under way fail. A socket that is still opening closes after its call. */
  close(): void {
    this.#closed = true;
    for (const [path, entry] of this.#entries) this.#drop(path, entry);
  }

  #acquire(path: string): Entry {
    const known = this.#entries.get(path);
    const broken = known?.session?.connection.usable === false;
    const entry = known && !broken ? known : { opening: this.#open(path), users: 0 };
    clearTimeout(known?.idleTimer);
    entry.users++;
    this.#entries.delete(path);
    this.#entries.set(path, entry);
    this.#trimTo(this.#limits.sockets);
    return entry;
  }

  #release(path: string, entry: Entry): void {
    if (--entry.users > 0) return;
    if (this.#closed || !entry.session?.connection.usable) {
      this.#drop(path, entry);
      return;
    }
    entry.idleTimer = setTimeout(() => {
      this.#drop(path, entry);
    }, this.#limits.idleMs).unref();
    this.#trimTo(this.#limits.sockets);
  }

  #trimTo(size: number): void {
    for (const [path, entry] of this.#entries) {
      if (this.#entries.size <= size) return;
      if (entry.users === 0) this.#drop(path, entry);
    }
  }

  #drop(path: string, entry: Entry): void {
    clearTimeout(entry.idleTimer);
    entry.session?.connection.close();
    if (this.#entries.get(path) === entry) this.#entries.delete(path);
  }
}
