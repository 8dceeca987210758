/** They make the page cross-origin isolated, which shared memory and precise timers need. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** It has no frame-ancestors, because course sites embed the page. */
export const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  // Mantine and CodeMirror write style elements, and KaTeX style attributes.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  // A picture is exported by drawing a blob.
  "img-src 'self' blob: data:",
  // A user may ask for a project file on any host.
  "connect-src 'self' https: http:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** What `serve` sends, and the service worker adds. A worker takes its policy from these, not from the page. */
export const HEADERS = { ...ISOLATION_HEADERS, 'Content-Security-Policy': CONTENT_POLICY };
