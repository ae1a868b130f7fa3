// Simulated time. It moves only when told to, so a timeout costs nothing and no figure depends on the CPU's load.
import { setImmediate as turn, setTimeout as pause } from 'node:timers/promises';
import { Failure } from '../plugin/values';

interface Waiter {
  deadline: number;
  /** Ends the wait if its condition holds. */
  succeed(): boolean;
  expire(): void;
}

type Falsy = false | undefined | null | 0 | '';

export class Clock {
  /** Seconds. */
  public now = 0;
  /** Grows with everything that happens in real time: a request, a reply, the end of a talosctl run. */
  public activity = 0;

  private readonly waiters = new Set<Waiter>();
  private readonly holds = new Set<{ what: string }>();
  private readonly calls = new Set<{ what: string }>();

  /** True if some provider call is open, and all open ones wait for simulated time. */
  public get isAwaited(): boolean {
    return this.calls.size > 0 && this.holds.size === 0;
  }

  /** The provider calls that have no answer yet, and whatever stops time. */
  public get open(): string[] {
    return [
      ...[...this.calls].map(({ what }) => what),
      ...[...this.holds].map(({ what }) => `${what} (stops the clock)`),
    ];
  }

  /** Stops time until the result is called. */
  public hold(what = 'real work'): () => void {
    const hold = { what };
    this.holds.add(hold);
    this.activity++;
    return () => {
      this.holds.delete(hold);
      this.activity++;
    };
  }

  /** Stops time while real work is done. */
  public during<T>(work: Promise<T>): Promise<T> {
    return work.finally(this.hold());
  }

  /** Counts a provider call as open. */
  public serve<T>(call: Promise<T>, what = 'a call'): Promise<T> {
    const open = { what };
    this.calls.add(open);
    return call.finally(() => {
      this.calls.delete(open);
      this.activity++;
    });
  }

  public sleep(seconds: number): Promise<void> {
    return new Promise((expire) => this.waiters.add({ deadline: this.now + seconds, succeed: () => false, expire }));
  }

  /** Resolves with the first truthy result of `test`, or fails with `why` after `seconds`. */
  public until<T>(test: () => T | Falsy, seconds = Infinity, why: string | (() => string) = 'timed out'): Promise<T> {
    return new Promise((resolve, reject) => {
      const succeed = () => {
        const result = test();
        if (result) resolve(result);
        return Boolean(result);
      };
      const expire = () => reject(new Failure(typeof why === 'string' ? why : why()));
      if (succeed()) return;
      if (seconds <= 0) expire();
      else this.waiters.add({ deadline: this.now + seconds, succeed, expire });
    });
  }

  /** Gives up on `work` after `seconds`. The work goes on, as a node's does when its caller has left. */
  public async within<T>(seconds: number, why: string, work: Promise<T>): Promise<T> {
    let done = false;
    const finish = () => (done = true);
    work.then(finish, finish);
    await this.until(() => done, seconds, why);
    return work;
  }

  /** Wakes whoever can go on now, or else jumps to the next deadline. False if nothing is left to happen. */
  public async tick(): Promise<boolean> {
    let woken = [...this.waiters].filter((waiter) => waiter.succeed());
    if (!woken.length) {
      const next = Math.min(...[...this.waiters].map(({ deadline }) => deadline));
      if (next === Infinity) return false;
      this.now = next;
      woken = [...this.waiters].filter(({ deadline }) => deadline === next);
      for (const waiter of woken) waiter.expire();
    }
    for (const waiter of woken) this.waiters.delete(waiter);
    await turn();
    return true;
  }

  /** Runs until the world is at rest. */
  public async settle(): Promise<void> {
    await turn();
    do {
      while (this.holds.size > 0) await pause(1);
    } while (await this.tick());
  }
}
