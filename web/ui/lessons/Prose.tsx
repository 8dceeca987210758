// A lesson's Markdown and TeX, with its live values filled in. No HTML is taken from the text.
import katex, { type KatexOptions } from 'katex';
import 'katex/dist/katex.min.css';
import {
  Children,
  createContext,
  isValidElement,
  type MouseEvent,
  type ReactNode,
  use,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkMath from 'remark-math';
import { messageOf } from '../../engine/errors';
import { latexNumber, latexText } from '../common/latex';
import { select, useLattice } from '../lattice/store';
import type { Words } from './content/schema';
import { usePlayer } from './player';
import type { Moments } from './values/facts';
import { PLACEHOLDER, pointedBy, valueOf, written } from './values/live';
import type { Pointed } from './values/quantities';
import { inLanguage } from './words';

interface Filled {
  text: string;
  isNumber?: boolean;
  isPast?: boolean;
  pointed?: Pointed;
  /** Why there is no value. */
  fault?: string;
}

const FilledValues = createContext<Filled[]>([]);

// Markdown would read an expression's * and _ as emphasis, so a numbered marker stands in for each.
const MARKER = /\uE000(\d+)\uE001/g;

function withMarkers(text: string) {
  const found = Array.from(text.matchAll(PLACEHOLDER), ([, source, percent]) => ({
    source,
    asPercent: !!percent,
  }));
  let count = 0;
  return {
    found,
    marked: text.replaceAll('\uE000', '').replace(PLACEHOLDER, () => `\uE000${count++}\uE001`),
  };
}

function fill(source: string, asPercent: boolean, moments?: Moments): Filled {
  if (!moments) return { text: '…' };
  try {
    const value = valueOf(source, moments);
    return {
      text: written(value, asPercent),
      isNumber: typeof value === 'number',
      pointed: pointedBy(source, moments),
    };
  } catch (error) {
    return { text: '?', fault: messageOf(error) };
  }
}

let stopPointing: (() => void) | undefined;

function point(pointed?: Pointed): void {
  stopPointing?.();
  stopPointing = undefined;
  if (!pointed) return;
  const { pickedPath } = useLattice.getState();
  useLattice.setState(pointed);
  stopPointing = () =>
    useLattice.setState((state) =>
      'hovered' in pointed
        ? { hovered: undefined }
        : { pickedPath: state.pickedPath === pointed.pickedPath ? pickedPath : state.pickedPath },
    );
}

/** A click makes it stay, which is also how a touch screen points. */
function keep(pointed?: Pointed): void {
  point();
  if (pointed && 'hovered' in pointed) select(pointed.hovered);
  else if (pointed) useLattice.setState(pointed);
}

function LiveValue({ filled: { text, pointed, fault, isPast } }: { filled: Filled }) {
  if (isPast && !fault) return text;
  if (!pointed)
    return (
      <span className="live" data-unfilled={fault && ''} title={fault}>
        {text}
      </span>
    );
  const [on, off] = [() => point(pointed), () => point()];
  return (
    <button
      className="live"
      data-cell
      onMouseEnter={on}
      onFocus={on}
      onMouseLeave={off}
      onBlur={off}
      onClick={() => keep(pointed)}
    >
      {text}
    </button>
  );
}

const CLOSING = /^[，。、；：？！）”,.;:?!)]*/;

/** A line may break after a value, a formula or code, so the punctuation that follows is tied to it. */
function withPunctuationTied(pieces: ReactNode[]): ReactNode[] {
  const isBox = (piece: ReactNode) =>
    isValidElement(piece) && (piece.type === LiveValue || piece.type === Code);
  const closing = (piece: ReactNode) => (typeof piece === 'string' ? CLOSING.exec(piece)![0] : '');
  return pieces.map((piece, k) => {
    if (typeof piece === 'string') return isBox(pieces[k - 1]) ? piece.slice(closing(piece).length) : piece;
    return isBox(piece) && closing(pieces[k + 1]) ? (
      <span key={k} className="tied">
        {piece}
        {closing(pieces[k + 1])}
      </span>
    ) : (
      piece
    );
  });
}

function Filling({ children }: { children?: ReactNode }) {
  const values = use(FilledValues);
  const filled = (text: string) =>
    text
      .split(MARKER)
      .map((piece, k) =>
        k % 2 === 0 ? piece : <LiveValue key={`value ${piece}`} filled={values[Number(piece)]} />,
      );
  return withPunctuationTied(
    Children.toArray(children).flatMap<ReactNode>((child) =>
      typeof child === 'string' ? filled(child) : child,
    ),
  );
}

const KATEX: KatexOptions = {
  throwOnError: false,
  strict: 'ignore',
  maxSize: 20,
  // Only for the marks that asTex puts on values.
  trust: (context) =>
    context.command === '\\htmlData' &&
    Object.keys(context.attributes).every((name) => /^data-(value|cell|unfilled)$/.test(name)),
};

function asTex({ text, isNumber, isPast, pointed, fault }: Filled, index: number): string {
  const tex = isNumber ? latexNumber(text).replaceAll(',', '{,}').replace('%', '\\%') : latexText(text);
  if (isPast && !fault) return `{${tex}}`;
  return `{\\htmlData{value=${index}${pointed ? ',cell=1' : fault ? ',unfilled=1' : ''}}{${tex}}}`;
}

function Tex({ source, isBlock }: { source: string; isBlock: boolean }) {
  const values = use(FilledValues);
  const element = useRef<HTMLSpanElement>(null);
  const tex = source.replace(MARKER, (_, index: string) => asTex(values[Number(index)], Number(index)));
  useLayoutEffect(
    () => katex.render(tex, element.current!, { ...KATEX, displayMode: isBlock, fleqn: true }),
    [tex, isBlock],
  );
  const under = ({ target }: MouseEvent) =>
    values[Number((target as Element).closest<HTMLElement>('[data-value]')?.dataset.value)]?.pointed;
  return (
    <span
      ref={element}
      className={isBlock ? 'tex-block' : undefined}
      // A wide formula scrolls, which the keyboard must be able to do.
      tabIndex={isBlock ? 0 : undefined}
      onMouseOver={(event) => point(under(event))}
      onMouseLeave={() => point()}
      onClick={(event) => keep(under(event))}
    />
  );
}

function Code({ className, children }: { className?: string; children?: ReactNode }) {
  if (className?.includes('language-math'))
    return <Tex source={String(children)} isBlock={!className.includes('math-inline')} />;
  return (
    <code>
      <Filling>{children}</Filling>
    </code>
  );
}

const filling = (Tag: 'p' | 'li' | 'em' | 'strong') => (props: { children?: ReactNode }) => (
  <Tag>
    <Filling {...props} />
  </Tag>
);

const BLOCKS: Components = {
  p: filling('p'),
  li: filling('li'),
  em: filling('em'),
  strong: filling('strong'),
  pre: ({ children }) => <div className="block">{children}</div>,
  code: Code,
  a: ({ href, children }) => (
    <a href={href} target="_blank" rel="noreferrer">
      <Filling>{children}</Filling>
    </a>
  ),
};
const INLINE: Components = { ...BLOCKS, p: Filling };
// No images: they would be requests to other hosts.
const ELEMENTS = [...Object.keys(BLOCKS), 'ul', 'ol', 'br', 'blockquote'];
const PLUGINS = [remarkMath];

interface LiveProps {
  text: string;
  /** Text from before the answer. Once the question has changed the model, it keeps the values that it had. */
  asAsked?: boolean;
  children(marked: string): ReactNode;
}

function Live({ text, asAsked, children }: LiveProps) {
  const current = usePlayer((player) => player.moments);
  const past = usePlayer((player) => (asAsked && player.hasChanged ? player.moments?.before : undefined));
  const { found, marked } = useMemo(() => withMarkers(text), [text]);
  const values = useMemo(
    () =>
      found.map(({ source, asPercent }) =>
        past
          ? { ...fill(source, asPercent, { now: past }), pointed: undefined, isPast: true }
          : fill(source, asPercent, current),
      ),
    [found, current, past],
  );
  const content = useMemo(() => children(marked), [children, marked]);
  useEffect(() => point, []);
  return <FilledValues value={values}>{content}</FilledValues>;
}

const markdownWith = (components: Components) => (marked: string) => (
  <Markdown remarkPlugins={PLUGINS} allowedElements={ELEMENTS} unwrapDisallowed components={components}>
    {marked}
  </Markdown>
);
const [asBlocks, asLine] = [markdownWith(BLOCKS), markdownWith(INLINE)];
const asFormula = (marked: string) => <Tex source={`\\begin{aligned}${marked}\\end{aligned}`} isBlock />;

export function Prose({ words, inline, asAsked }: { words: Words; inline?: boolean; asAsked?: boolean }) {
  const { text, lang } = inLanguage(words);
  const Tag = inline ? 'span' : 'div';
  return (
    <Tag className={inline ? undefined : 'prose'} lang={lang}>
      <Live text={text} asAsked={asAsked}>
        {inline ? asLine : asBlocks}
      </Live>
    </Tag>
  );
}

/** Lines of TeX, aligned at each &. */
export const LiveFormula = ({ tex, asAsked }: { tex?: string; asAsked?: boolean }) =>
  tex && (
    <Live text={tex} asAsked={asAsked}>
      {asFormula}
    </Live>
  );
