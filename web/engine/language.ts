/** English text, with {0}, {1}, ... where its values go, and the same in another language. */
export type Catalogue = Record<string, string>;

let catalogue: Catalogue = {};

/** Each thread has its own. With an empty one, text stays in English. */
export function setCatalogue(entries: Catalogue): void {
  catalogue = entries;
}

/** The same object until the language changes. */
export const currentCatalogue = (): Catalogue => catalogue;

/** Text in the current language, as pieces with the values among them. The values may be elements. */
export function tx<Value>(english: TemplateStringsArray, ...values: Value[]): (string | Value)[] {
  const key = english.reduce((text, piece, index) => `${text}{${index - 1}}${piece}`);
  const pieces = (Object.hasOwn(catalogue, key) ? catalogue[key] : key).split(/\{(\d+)\}/);
  return pieces.map((piece, index) => (index % 2 === 0 ? piece : values[Number(piece)]));
}

/** t`line ${n} is empty` in the current language. Call it when the text is needed, never as a module loads. */
export function t(english: TemplateStringsArray, ...values: (string | number)[]): string {
  return tx(english, ...values).join('');
}
