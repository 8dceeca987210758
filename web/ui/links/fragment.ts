// Reads a fragment as it arrives from mail and chat, which wrap, quote, escape and punctuate it.

const FIELD = /(?:^#|&|%26)(?:amp;)?(link|project)(?:=|%3D)(.*)/is;
/** An ASCII or UTF-8 byte, however many times it has been escaped. */
const ESCAPE = /%(?:25)*([\da-f]{2})/gi;
/** Spaces, closing brackets and punctuation, with the Chinese ones as a browser escapes them. */
const SENTENCE_END = /(?:[.,;:!?)\]']|%(?:20|22|3E|0A|0D|C2%A0|(?:E2%80|E3%80|EF%BC)%\w\w))+$/i;

/** Drops all that a code cannot hold. Its length and checksum then vouch for the rest. */
const codeIn = (text: string) =>
  text.replace(ESCAPE, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))).replace(/[^\w.-]/g, '');

function addressIn(text: string): string {
  const address = text.replace(SENTENCE_END, '');
  // One with a bare slash or query was not escaped as a whole, so its escapes are its own.
  return /[/?]/.test(address) ? address : address.replace(/%(?:25|2F|3A|3F|3D|26)/gi, decodeURIComponent);
}

/** The link's code or the project file's address, if the fragment has either. */
export function readFragment(fragment: string): { code?: string; file?: string } | undefined {
  const [, name, value] = FIELD.exec(fragment) ?? [];
  if (!name) return undefined;
  return name.toLowerCase() === 'link' ? { code: codeIn(value) } : { file: addressIn(value) };
}
