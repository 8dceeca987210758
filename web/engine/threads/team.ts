import type { Kernels } from '../kernels/module';
import { type Mailbox, State } from './mailbox';

type Kernel = (...values: (number | boolean)[]) => number | undefined;

/** The kernels that work element by element: which arguments are vectors. The last is always the count. */
const VECTOR_ARGUMENTS = {
  absorb: [0, 1],
  addScaled: [0, 1, 3],
  addScaledAndDot: [0, 3, 4],
  clear: [0],
  dot: [0, 1],
  multiply: [0, 1, 2],
  pseudoGradient: [0, 1, 2],
  scale: [0, 2],
  shrink: [0, 1],
  stepWithinOrthant: [0, 1, 3, 4],
  sumOfMagnitudes: [0],
} satisfies Partial<Record<keyof Kernels, number[]>>;

// A shorter vector is done before a helper has woken.
const SHORTEST_SHARED_VECTOR = 100_000;

/** The threads that work in one workspace. The caller's is thread 0. */
export class Team {
  readonly threads: number;
  /** As those of one thread, but long vectors are shared out. */
  readonly kernels: Kernels;
  private readonly names: string[];

  constructor(
    private readonly own: Kernels,
    private readonly mailboxes: Mailbox[],
  ) {
    this.threads = mailboxes.length + 1;
    this.names = Object.keys(own);
    const shared = Object.entries(mailboxes.length > 0 ? VECTOR_ARGUMENTS : {}).map(([name, vectors]) => [
      name,
      (...values: number[]) => this.overVectors(name as keyof Kernels, vectors as number[], values),
    ]);
    this.kernels = { ...own, ...Object.fromEntries(shared) };
  }

  /** Runs a kernel on the first `threads` threads at once, and adds up its results in their order. */
  run<Name extends keyof Kernels>(
    name: Name,
    argumentsOf: (thread: number) => Parameters<Kernels[Name]>,
    threads = this.threads,
  ): number {
    const mailboxes = this.mailboxes.slice(0, threads - 1);
    mailboxes.forEach((mailbox, helper) => {
      if (mailbox.waitWhile(State.asked) !== State.answered) throw new Error('A helper thread has gone');
      mailbox.numbers.set([this.names.indexOf(name), ...(argumentsOf(helper + 1) as number[])]);
      mailbox.post(State.asked);
    });
    let sum = (this.own[name] as Kernel)(...argumentsOf(0)) ?? 0;
    for (const mailbox of mailboxes) {
      if (mailbox.waitWhile(State.asked) !== State.answered) throw new Error('A helper thread crashed');
      sum += mailbox.numbers[0];
    }
    return sum;
  }

  private overVectors(name: keyof Kernels, vectors: number[], values: number[]): number {
    const count = values[values.length - 1];
    const threads = count < SHORTEST_SHARED_VECTOR ? 1 : this.threads;
    // Whole cache lines, so that no two threads write to one.
    const each = 16 * Math.ceil(count / threads / 16);
    const partOf = (thread: number) =>
      values
        .map((value, place) => (vectors.includes(place) ? value + 4 * each * thread : value))
        .with(-1, Math.min(each, count - each * thread));
    return this.run(name, partOf as never, threads);
  }
}
