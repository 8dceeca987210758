// How a leader hands one kernel call to a helper thread, and gets the result, without either's event loop.

/** What a helper needs to join in on one workspace. */
export interface Assignment {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  mailbox: SharedArrayBuffer;
}

/** In every workspace, a cache line for each thread that others wait on within a kernel (assembly/exchange.ts). */
export const PROGRESS = { address: 32_768, threads: 2, intsEach: 16 };

export const State = { joining: 0, answered: 1, asked: 2, dismissed: 3, failed: 4 };

const MOST_ARGUMENTS = 20;
// Calls often follow one another within microseconds, and waking a thread takes far longer.
const SPINS = 20_000;

export class Mailbox {
  private readonly state: Int32Array;
  /** Out: the kernel's place among the exports, then its arguments. Back: its result. */
  readonly numbers: Float64Array;

  constructor(readonly buffer = new SharedArrayBuffer(8 * (2 + MOST_ARGUMENTS))) {
    this.state = new Int32Array(buffer, 0, 1);
    this.numbers = new Float64Array(buffer, 8);
  }

  post(state: number): void {
    Atomics.store(this.state, 0, state);
    Atomics.notify(this.state, 0);
  }

  /** The helper's first word. False if it has been dismissed already. */
  join(): boolean {
    const before = Atomics.compareExchange(this.state, 0, State.joining, State.answered);
    Atomics.notify(this.state, 0);
    return before === State.joining;
  }

  hasJoinedWithin(milliseconds: number): boolean {
    Atomics.wait(this.state, 0, State.joining, milliseconds);
    return Atomics.load(this.state, 0) === State.answered;
  }

  /** Blocks until the state is another, and returns that. */
  waitWhile(state: number): number {
    for (let spins = 0; Atomics.load(this.state, 0) === state; spins++)
      if (spins >= SPINS) Atomics.wait(this.state, 0, state);
    return Atomics.load(this.state, 0);
  }
}
