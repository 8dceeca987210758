import { t } from '../../engine/language';

/** The page's own address with a link in its fragment, which a browser sends to no server. */
export const addressOf = (code: string, isEmbedded = false): string =>
  `${location.href.split('#')[0]}#${isEmbedded ? 'embed&' : ''}link=${code}`;

/** A project file's address, which may be relative to the page. */
export function fileAddressOf(text: string): URL {
  let url;
  try {
    url = new URL(text, location.href);
  } catch {
    // Reported below.
  }
  if (!url || !text || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new Error(t`a project file's address must start with https:// or http://, and hold no password`);
  return url;
}
