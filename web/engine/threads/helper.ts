import { type Assignment, Mailbox, PROGRESS, State } from './mailbox';

const PAST_EVERY_ROUND = 2 ** 30;

/** All that a helper thread does: it runs the kernels that it is asked to, until it is dismissed. */
export function help({ module, memory, mailbox: buffer }: Assignment): void {
  const mailbox = new Mailbox(buffer);
  try {
    const kernels = Object.values(new WebAssembly.Instance(module, { env: { memory } }).exports);
    if (!mailbox.join()) return;
    while (mailbox.waitWhile(State.answered) === State.asked) {
      const [index, ...values] = mailbox.numbers;
      mailbox.numbers[0] = (kernels[index] as (...values: number[]) => number | undefined)(...values) ?? 0;
      mailbox.post(State.answered);
    }
  } catch (error) {
    // Nobody may be left waiting for this thread.
    const progress = new Int32Array(memory.buffer, PROGRESS.address);
    for (let thread = 0; thread < PROGRESS.threads; thread++) {
      Atomics.store(progress, thread * PROGRESS.intsEach, PAST_EVERY_ROUND);
      Atomics.notify(progress, thread * PROGRESS.intsEach);
    }
    mailbox.post(State.failed);
    throw error;
  }
}
