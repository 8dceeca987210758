import { type Assignment, Mailbox, State } from './mailbox';

/** A running thread that calls `help` with each message. */
export interface Helper {
  postMessage(assignment: Assignment): void;
  terminate(): unknown;
}

/** Helper threads, which work in one workspace at a time: the last that they joined. */
export class Crew {
  private mailboxes: Mailbox[] = [];

  constructor(
    /** The kernels, built for shared memory. */
    readonly module: WebAssembly.Module,
    private readonly helpers: Helper[],
  ) {}

  /** The caller's own thread included. */
  get threads(): number {
    return this.helpers.length + 1;
  }

  get hasWorked(): boolean {
    return this.mailboxes.length > 0;
  }

  /** Gives a mailbox for each thread but the caller's. */
  join(memory: WebAssembly.Memory, threads: number): Mailbox[] {
    for (const mailbox of this.mailboxes) mailbox.post(State.dismissed);
    return (this.mailboxes = this.helpers.slice(0, threads - 1).map((helper) => {
      const mailbox = new Mailbox();
      helper.postMessage({ module: this.module, memory, mailbox: mailbox.buffer });
      return mailbox;
    }));
  }

  /** Shared memory is freed only when every thread lets go of it, and an idle thread never collects garbage. */
  disband(): void {
    for (const mailbox of this.mailboxes) mailbox.post(State.dismissed);
    for (const helper of this.helpers) helper.terminate();
  }
}
