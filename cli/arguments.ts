import { InvalidArgumentError } from 'commander';

export function numberArgument(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isFinite(value)) throw new InvalidArgumentError('It must be a number.');
  return value;
}

export function positiveArgument(text: string): number {
  const value = numberArgument(text);
  if (value <= 0) throw new InvalidArgumentError('It must be above 0.');
  return value;
}

export function wholeArgument(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const value = numberArgument(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(
      `It must be a whole number, ${most < Infinity ? `from ${least} to ${most}` : `${least} or more`}.`,
    );
  };
}
