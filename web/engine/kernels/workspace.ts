import type { Crew } from '../threads/crew';
import { PROGRESS } from '../threads/mailbox';
import { Team } from '../threads/team';
import { instantiateKernels, type Kernels } from './module';

const PAGE = 65536;
// The kernels' constant tables lie below the threads' progress, and all else above.
const FIRST_ADDRESS = PROGRESS.address + 4 * PROGRESS.threads * PROGRESS.intsEach;
// Kernels work on whole vectors, so they may run this far past the end of a buffer.
const OVERHANG = 64;

let made = 0;

/**
 * Chromium allows about 120 memories among all of a page's threads, and a thread frees its dead ones only when
 * it collects garbage, which small ones never prompt. A large buffer does, and untouched, it costs no memory.
 */
function promptCollection(): void {
  if (++made % 8 !== 0) return;
  try {
    void new ArrayBuffer(2 ** 27);
  } catch {
    // A device that refuses it has collected already.
  }
}

/** One WebAssembly memory and the kernels on it. It never grows, so its views stay valid. */
export class Workspace {
  readonly kernels: Kernels;
  readonly team: Team;
  readonly buffer: ArrayBufferLike;

  constructor(bytes: number, threads: number, available?: Crew) {
    const crew = threads > 1 ? available : undefined;
    const pages = Math.ceil(bytes / PAGE);
    promptCollection();
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: crew !== undefined });
    this.team = new Team(instantiateKernels(memory, crew?.module), crew?.join(memory, threads) ?? []);
    this.kernels = this.team.kernels;
    this.buffer = memory.buffer;
    if (this.kernels.firstFreeByte() > PROGRESS.address) throw new Error('The kernels overlap the workspace');
  }

  ints(address: number, count: number): Int32Array {
    return new Int32Array(this.buffer, address, count);
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.buffer, address, count);
  }

  doubles(address: number, count: number): Float64Array {
    return new Float64Array(this.buffer, address, count);
  }
}

type Numbers = Uint8Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** Hands out addresses before any memory exists, so that a job's size is known in time to refuse it. */
export class MemoryPlan {
  bytes = FIRST_ADDRESS;
  private readonly contents: [address: number, values: Numbers][] = [];

  /** More than one thread needs a crew of at least that many. */
  constructor(
    readonly threads = 1,
    private readonly crew?: Crew,
  ) {}

  forEachThread<Part>(place: (thread: number) => Part): Part[] {
    return Array.from({ length: this.threads }, (_, thread) => place(thread));
  }

  reserve(count: number, bytesEach: 4 | 8): number {
    const address = this.bytes;
    this.bytes += Math.ceil((count * bytesEach + OVERHANG) / 64) * 64;
    return address;
  }

  place(values: Numbers): number {
    const address = this.reserve(values.byteLength / 4, 4);
    this.contents.push([address, values]);
    return address;
  }

  /** Reserved buffers start as zeros, unless the workspace is a reused one. */
  allocate(reusable?: Workspace): Workspace {
    const workspace =
      reusable && reusable.buffer.byteLength >= this.bytes
        ? reusable
        : new Workspace(this.bytes, this.threads, this.crew);
    const bytes = new Uint8Array(workspace.buffer);
    for (const [address, values] of this.contents.splice(0)) {
      bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
    }
    return workspace;
  }
}
