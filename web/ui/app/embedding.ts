export const asksForEmbed = (): boolean => new URLSearchParams(location.hash.slice(1)).has('embed');

/** Whether the page is one panel inside another's page. It then stores nothing. */
export const IS_EMBEDDED = typeof location !== 'undefined' && asksForEmbed();
