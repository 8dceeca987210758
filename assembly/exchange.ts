// How threads in dual ascent tell each other their steps. Each has its own copy of the weights, because
// cores that write to the same ones spend their time passing cache lines back and forth.

/** One thread's view. Field order matches web/engine/training/dual-rows.ts. */
@unmanaged
export class Exchange {
  thread: i32;
  threads: i32;
  progress: usize; // for each thread, a cache line: how many rounds it has posted, and who sleeps on that
  slots: usize; // [threads][2] of slotBytes: a step's factor, then its rows
  slotBytes: usize;
}

export const CACHE_LINE: usize = 64;
// Going to sleep and waking costs far more than the usual wait.
const SPINS = 40000;
const FOREVER: i64 = -1;

/** A slot is free again after two rounds: every thread reads it before posting the round between. */
export function slotOf(exchange: Exchange, thread: i32, round: i32): usize {
  return exchange.slots + <usize>(2 * thread + (round & 1)) * exchange.slotBytes;
}

export function awaitRound(exchange: Exchange, thread: i32, round: i32): void {
  if (!ASC_FEATURE_THREADS) return;
  const posted = exchange.progress + <usize>thread * CACHE_LINE;
  const sleepers = posted + 4;
  for (let spins = 0; ; spins++) {
    const rounds = atomic.load<i32>(posted);
    if (rounds > round) return;
    if (spins < SPINS) continue;
    atomic.add<i32>(sleepers, 1);
    atomic.wait<i32>(posted, rounds, FOREVER);
    atomic.sub<i32>(sleepers, 1);
  }
}

export function postRound(exchange: Exchange): void {
  if (!ASC_FEATURE_THREADS) return;
  const posted = exchange.progress + <usize>exchange.thread * CACHE_LINE;
  atomic.add<i32>(posted, 1);
  if (atomic.load<i32>(posted + 4) > 0) atomic.notify(posted, i32.MAX_VALUE);
}
