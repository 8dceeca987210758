// The arithmetic that lessons write between {{ and }}. It is parsed into a tree of numbers, operators and
// names, so a lesson file can never run code.
import { t } from '../../../engine/language';
import { quoted } from '../../../engine/wording';

export type Value = number | string | boolean;

export type Expression =
  | { kind: 'constant'; value: Value }
  | { kind: 'operation'; operator: Operator; left: Expression; right: Expression }
  | { kind: 'function'; name: FunctionName; argument: Expression }
  | { kind: 'quantity'; name: string; words: string[] };

/** Where quantities come from. `before` and `updated` read them from another model. */
export interface Scope {
  read(name: string, words: string[]): Value;
  shifted(to: 'before' | 'updated'): Scope;
}

const LONGEST = 400;

export function asNumber(value: Value): number {
  if (typeof value === 'number') return value;
  throw new Error(t`${quoted(String(value))} is not a number`);
}

/** The share of a number that 32-bit weights leave in doubt. */
export const ROUNDING = 5e-7;

/** Numbers count as equal if they agree to about five digits. */
export function areEqual(a: Value, b: Value, slack = 1e-5): boolean {
  if (typeof a !== 'number' || typeof b !== 'number' || !Number.isFinite(a - b)) return a === b;
  return Math.abs(a - b) <= slack * Math.max(Math.abs(a), Math.abs(b));
}

const isLess = (a: Value, b: Value) => asNumber(a) < asNumber(b) && !areEqual(a, b);

const OPERATORS = {
  '=': areEqual,
  '!=': (a: Value, b: Value) => !areEqual(a, b),
  '<': isLess,
  '>': (a: Value, b: Value) => isLess(b, a),
  '+': (a: Value, b: Value) => asNumber(a) + asNumber(b),
  '-': (a: Value, b: Value) => (areEqual(asNumber(a), asNumber(b), ROUNDING) ? 0 : asNumber(a) - asNumber(b)),
  '*': (a: Value, b: Value) => asNumber(a) * asNumber(b),
  '/': (a: Value, b: Value) => asNumber(a) / asNumber(b),
  '^': (a: Value, b: Value) => asNumber(a) ** asNumber(b),
};
type Operator = keyof typeof OPERATORS;

/** From the loosest to the tightest. */
const LEVELS = [/^(!=|=|<|>)/, /^[+-]/, /^[*/]/];

const MATHS = { exp: Math.exp, log: Math.log, ln: Math.log, abs: Math.abs, round: Math.round };
type FunctionName = keyof typeof MATHS | 'before' | 'updated';
const isFunction = (name: string): name is FunctionName =>
  Object.hasOwn(MATHS, name) || name === 'before' || name === 'updated';

export function parseExpression(source: string): Expression {
  let rest = source.trim();
  const fail = (): never => {
    throw new Error(
      rest === ''
        ? t`${quoted(source)} ends too soon`
        : t`${quoted(source)} cannot be read from ${quoted(rest)} on`,
    );
  };
  function take(pattern: RegExp): string | undefined {
    const text = pattern.exec(rest)?.[0];
    if (text) rest = rest.slice(text.length).trimStart();
    return text;
  }
  function closed(): Expression {
    const inside = chain(0);
    return take(/^\)/) ? inside : fail();
  }
  function atom(): Expression {
    if (take(/^\(/)) return closed();
    const number = take(/^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i);
    if (number) return { kind: 'constant', value: Number(number) };
    const text = take(/^'[^']*'/);
    if (text) return { kind: 'constant', value: text.slice(1, -1) };
    const name = take(/^[a-z]\w*/i) ?? fail();
    if (isFunction(name)) return { kind: 'function', name, argument: take(/^\(/) ? closed() : fail() };
    return { kind: 'quantity', name, words: wordsOf(take(/^\([^()]*\)/)?.slice(1, -1) ?? '') };
  }
  function power(): Expression {
    if (take(/^-/))
      return { kind: 'operation', operator: '-', left: { kind: 'constant', value: 0 }, right: power() };
    const left = atom();
    return take(/^\^/) ? { kind: 'operation', operator: '^', left, right: power() } : left;
  }
  function chain(level: number): Expression {
    if (level === LEVELS.length) return power();
    let left = chain(level + 1);
    for (let operator; (operator = take(LEVELS[level]) as Operator | undefined);)
      left = { kind: 'operation', operator, left, right: chain(level + 1) };
    return left;
  }
  if (source.length > LONGEST) throw new Error(t`an expression may have ${LONGEST} characters at most`);
  const whole = chain(0);
  return rest === '' ? whole : fail();
}

export const wordsOf = (text: string): string[] => text.match(/[^ \t\n]+/g) ?? [];

export function evaluate(expression: Expression, scope: Scope): Value {
  switch (expression.kind) {
    case 'constant':
      return expression.value;
    case 'quantity':
      return scope.read(expression.name, expression.words);
    case 'operation':
      return OPERATORS[expression.operator](
        evaluate(expression.left, scope),
        evaluate(expression.right, scope),
      );
    case 'function': {
      const { name, argument } = expression;
      return name === 'before' || name === 'updated'
        ? evaluate(argument, scope.shifted(name))
        : MATHS[name](asNumber(evaluate(argument, scope)));
    }
  }
}

export function quantitiesIn(expression: Expression): Extract<Expression, { kind: 'quantity' }>[] {
  if (expression.kind === 'operation') return [expression.left, expression.right].flatMap(quantitiesIn);
  if (expression.kind === 'function') return quantitiesIn(expression.argument);
  return expression.kind === 'quantity' ? [expression] : [];
}

/** The value of plain arithmetic, such as `log(3)` or `120 / 250`. */
export function calculate(source: string): number {
  const refuse = (): never => {
    throw new Error(t`${quoted(source)} is not a number`);
  };
  const value = asNumber(evaluate(parseExpression(source), { read: refuse, shifted: refuse }));
  return Number.isNaN(value) ? refuse() : value;
}
