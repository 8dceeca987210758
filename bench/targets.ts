// The table of speed targets. docs/benchmarks.md gives the method of each row.
import { join } from 'node:path';
import { inBytes } from '../web/engine/wording';
import { peakBytes, scratchFile, timeCommandLine, timed } from './command-line';
import { measureFirstScreen } from './first-screen';
import {
  button,
  clickUntilStopped,
  measuresOf,
  openFile,
  tabPeakBytes,
  timeTraining,
  withBrowser,
  withTask,
} from './page';
import { type PeerOptions, runPeer, secondsTo } from './peer';
import { inSeconds, medianBy, times } from './report';
import { timeGradients, timeTagging } from './stages';
import { type Task, taskOf } from './task';
import { against, besidePeer, timeBoth, type Timings } from './training';
import { edited, tenTimes } from './variants';

export const TARGET_COLUMNS = ['work', 'beside', 'its figure', 'command line', 'page', 'target'];

const SIDES = ['commandLine', 'page'] as const;
const WAPITI_BYTES = 922e6;
// CRFsuite is within 0.3% after some 280 iterations, and would go on for 745.
const PEER_L1_ITERATIONS = '340';
const CANCEL_AFTER_MS = [100, 300, 500, 700];

type Options = PeerOptions & { runs: number };

/** Each side's figure against the same side's in another run. */
function besideOurselves(
  ours: Timings,
  others: Timings,
  figure: 'seconds' | 'secondsEachPass',
  cell: (other: number, own: number) => string,
): string[] {
  return [
    SIDES.map((side) => inSeconds(others[side][figure])).join(', '),
    ...SIDES.map((side) => cell(others[side][figure], ours[side][figure])),
  ];
}

const asLong = (other: number, seconds: number) =>
  `${inSeconds(seconds)} (${times(seconds / other)} as long)`;

async function taggingInPage(task: Task) {
  return withTask(task, async (page) => {
    await openFile(page, 'test', task.test);
    await timeTraining(page);
    await button(page, 'Evaluate').click();
    await page.getByRole('table').first().waitFor();
    return (await measuresOf(page, 'tagging')).at(-1)!;
  });
}

async function retraining(runs: number, task: Task, edit: (template: string) => string): Promise<string[]> {
  const { template } = edited(task, 'template', edit);
  const { seconds, cold } = await medianBy(runs, () =>
    withTask(task, async (page) => {
      await timeTraining(page);
      await openFile(page, 'template', template);
      const warm = await timeTraining(page);
      const again = await timeTraining(page);
      if (Math.abs(warm.objective / again.objective - 1) > 0.001)
        throw new Error('A warm start missed the optimum');
      return { seconds: warm.seconds, cold: again.seconds };
    }),
  );
  return [inSeconds(cold), '–', against(cold, seconds)];
}

async function slowestCancel(task: Task): Promise<number> {
  // So that the run is still going, however fast the machine.
  return withTask({ ...task, tolerance: 1e-9 }, async (page) => {
    let slowest = 0;
    for (const wait of CANCEL_AFTER_MS) {
      await button(page, 'Train').click();
      await button(page, 'Cancel').waitFor();
      await page.waitForTimeout(wait);
      slowest = Math.max(slowest, (await clickUntilStopped(page, 'Cancel')).seconds);
    }
    return slowest;
  });
}

export async function* targetRows(corpora: string, options: Options): AsyncGenerator<string[]> {
  const { runs } = options;
  const [chunking, pos, segmentation, ner] = ['chunking', 'pos', 'zh-seg', 'ner'].map((name) =>
    taskOf(join(corpora, name)),
  );
  const measure = async (task: Task, flags?: string[]) => {
    const [ours, peer] = [await timeBoth(runs, task, task === segmentation), runPeer(options, task, flags)];
    return { task, ours, peer, cells: besidePeer(task, ours, peer) };
  };

  const large = await measure(chunking);
  yield ['chunking', 'CRFsuite', ...large.cells, '40×'];
  const tags = await measure(pos);
  yield ['pos', 'CRFsuite', ...tags.cells, '25×'];
  yield ['zh-seg, in an open page', 'CRFsuite', ...(await measure(segmentation)).cells, '15× in the page'];
  for (const [name, { task, ours }] of Object.entries({ chunking: large, pos: tags })) {
    const peer = runPeer(options, task, ['--observed']);
    const seconds = peer && secondsTo(peer, 1.001 * peer.objective);
    yield [
      name,
      'CRFsuite, its smaller model',
      inSeconds(seconds),
      ...SIDES.map((side) => against(seconds, ours[side].seconds)),
      '12×',
    ];
  }
  const sparse = await measure({ ...chunking, l1: true, tolerance: 0.003 }, [
    '--l1',
    '--max-iterations',
    PEER_L1_ITERATIONS,
  ]);
  yield ['chunking, L1, to 0.3%', 'CRFsuite', ...sparse.cells, '10×'];

  const plain = edited(ner, 'template', (template) => template.replace(/^B01.*/m, ''));
  yield [
    'ner',
    'itself without B01',
    ...besideOurselves(await timeBoth(runs, ner), await timeBoth(runs, plain), 'seconds', asLong),
    '2× as long',
  ];

  timeCommandLine(chunking);
  const inNode = await medianBy(runs, () => timeTagging(scratchFile('model'), chunking.test));
  const whole = await medianBy(runs, () => timed(['test', '-m', scratchFile('model'), chunking.test]));
  const inPage = await medianBy(runs, () => taggingInPage(chunking));
  const peerTagging = large.peer?.tag_s;
  yield [
    'tagging chunking',
    'CRFsuite',
    inSeconds(peerTagging),
    against(peerTagging, inNode.seconds),
    against(peerTagging, inPage.seconds),
    '5×',
  ];
  yield ['the same, as a whole command', '–', '–', inSeconds(whole.seconds), '–', '–'];

  for (const [name, edit] of Object.entries({
    'a line added': (template: string) => `${template}\nU30:%x[0,0]/%x[0,1]`,
    'a line changed': (template: string) => template.replace(/^U22.*/m, 'U22:%x[-1,1]/%x[1,1]'),
    'a line removed': (template: string) => template.replace(/^U04.*/m, ''),
  }))
    yield [`chunking, ${name}`, 'a run from zero', ...(await retraining(runs, chunking, edit)), '2×'];

  const [byOne, byAll] = timeGradients(chunking);
  yield ['a gradient', 'one thread', inSeconds(byOne), against(byOne, byAll), '–', '1.6×'];
  const gradients = { ...chunking, iterations: 25 };
  const [shared, alone] = [
    await timeBoth(runs, gradients),
    await timeBoth(runs, { ...gradients, threads: 1 }),
  ];
  yield [
    'the same, with its L-BFGS step',
    'one thread',
    ...besideOurselves(shared, alone, 'secondsEachPass', against),
    '1.6×',
  ];

  const tab = await withTask(chunking, async (page) => (await timeTraining(page), tabPeakBytes(page)));
  yield [
    'peak memory, chunking',
    'Wapiti',
    inBytes(WAPITI_BYTES),
    inBytes(peakBytes(chunking)),
    tab ? inBytes(tab) : '–',
    inBytes(WAPITI_BYTES / 2),
  ];

  const tenfold = await timeBoth(1, edited(chunking, 'train', tenTimes));
  yield [
    'a pass over 10 × chunking',
    'one over chunking',
    ...besideOurselves(tenfold, large.ours, 'secondsEachPass', asLong),
    '12× as long',
  ];

  const { longestTaskMs } = large.ours.page;
  yield [
    'longest main-thread task',
    '–',
    '–',
    '–',
    longestTaskMs > 0 ? inSeconds(longestTaskMs / 1000) : 'under 50 ms',
    '50 ms',
  ];
  const { untilLattice, untilIdle } = await withBrowser(measureFirstScreen);
  yield [
    'first screen, gzipped',
    'all that follows unasked',
    inBytes(untilIdle.gzip - untilLattice.gzip),
    '–',
    inBytes(untilLattice.gzip),
    '350 kB',
  ];
  yield ['slowest cancel', '–', '–', '–', inSeconds(await slowestCancel(chunking)), '250 ms'];
}
