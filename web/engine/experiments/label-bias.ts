// Two words, rib and rob, each spelled by its own chain of labels. Only the middle letter tells them apart,
// and by then a MEMM is in a state with one way out, where it must go on whatever the letter is.
import { range } from '../arrays';
import { seededRandom } from '../random';

const LETTERS = ['r', 'i', 'o', 'b'];
// Some letters are misread, so that no letter settles a label by itself. The first few words are clean.
const NOISE = 0.1;

function words(count: number, seed: number): string {
  const random = seededRandom(seed);
  const spell = (word: string, noise: number) =>
    Array.from(
      word,
      (letter, k) =>
        `${random() < noise ? LETTERS[Math.floor(random() * LETTERS.length)] : letter} ${word}${k + 1}\n`,
    );
  return range(count)
    .map((k) => spell(k % 5 < 2 ? 'rob' : 'rib', k < 5 ? 0 : NOISE).join(''))
    .join('\n');
}

export const labelBiasProject = () => ({
  data: words(1000, 1),
  test: words(200, 2),
  template: 'U00:%x[0,0]\nB\n',
});
