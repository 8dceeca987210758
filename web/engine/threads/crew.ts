import { type Assignment, Mailbox, State } from './mailbox';

/** A running thread that calls `help` with each message. */
export interface Helper {
  postMessage(assignment: Assignment): void;
  terminate(): unknown;
}

/** Helper threads, which work in one workspace at a time: the last that they joined. */
export class Crew {
  hasWorked = false;
  private mailboxes: Mailbox[] = [];

  constructor(
    /** The kernels, built for shared memory. */
    readonly module: WebAssembly.Module,
    private readonly helpers: Helper[],
    private readonly patienceMs = 5000,
  ) {}

  /** The caller's own thread included. */
  get threads(): number {
    return this.helpers.length + 1;
  }

  /** Gives a mailbox for each thread but the caller's, or none if a helper does not turn up. */
  join(memory: WebAssembly.Memory, threads: number): Mailbox[] {
    this.hasWorked = true;
    for (const mailbox of this.mailboxes) mailbox.post(State.dismissed);
    this.mailboxes = this.helpers.slice(0, threads - 1).map((helper) => {
      const mailbox = new Mailbox();
      helper.postMessage({ module: this.module, memory, mailbox: mailbox.buffer });
      return mailbox;
    });
    if (!this.mailboxes.every((mailbox) => mailbox.hasJoinedWithin(this.patienceMs))) this.disband();
    return this.mailboxes;
  }

  /** Shared memory is freed only when every thread lets go of it, and an idle thread never collects garbage. */
  disband(): void {
    for (const mailbox of this.mailboxes.splice(0)) mailbox.post(State.dismissed);
    for (const helper of this.helpers.splice(0)) helper.terminate();
  }
}
