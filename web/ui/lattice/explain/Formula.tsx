import katex from 'katex';
import 'katex/dist/katex.min.css';
import { memo, useLayoutEffect, useRef } from 'react';

/** KaTeX builds elements, never markup from the text, and the user's labels are escaped before they get here. */
export default memo(function Formula({ latex, label }: { latex: string; label: string }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => katex.render(latex, element.current!, { throwOnError: false, strict: 'ignore' }),
    [latex],
  );
  return <div ref={element} role="group" aria-label={label} />;
});
