import { instantiateKernels, type Kernels } from './module';

const PAGE = 65536;
// The kernels' constant tables lie below this.
const FIRST_ADDRESS = PAGE / 2;
// Kernels work on whole vectors, so they may run this far past the end of a buffer.
const OVERHANG = 64;

/** One WebAssembly memory and the kernels on it. It never grows, so its views stay valid. */
export class Workspace {
  readonly kernels: Kernels;
  readonly buffer: ArrayBuffer;

  constructor(bytes: number) {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
    this.kernels = instantiateKernels(memory);
    this.buffer = memory.buffer;
    if (this.kernels.firstFreeByte() > FIRST_ADDRESS) throw new Error('The kernels overlap the workspace');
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

type Numbers = Int32Array | Uint32Array | Float32Array | Float64Array;

/** Hands out addresses before any memory exists, so that a job's size is known in time to refuse it. */
export class MemoryPlan {
  bytes = FIRST_ADDRESS;
  private readonly contents: [address: number, values: Numbers][] = [];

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
      reusable && reusable.buffer.byteLength >= this.bytes ? reusable : new Workspace(this.bytes);
    const bytes = new Uint8Array(workspace.buffer);
    for (const [address, values] of this.contents.splice(0)) {
      bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
    }
    return workspace;
  }
}
