import { type ComponentProps, useState } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: number;
  /** Called with NaN while the field holds no number. */
  onChange(value: number): void;
}

/** Keeps what is being typed, such as "-" or "0.", while the value follows it. */
export function NumberField({ value, onChange, onBlur, ...rest }: Props) {
  const [draft, setDraft] = useState<{ text: string; valueBefore: number }>();
  const typed = draft && Number.parseFloat(draft.text);
  const isCurrent =
    draft &&
    (Object.is(value, draft.valueBefore) || Math.abs(typed! - value) < 1e-3 || Object.is(typed, value));
  return (
    <input
      type="number"
      className="number"
      step="any"
      value={isCurrent ? draft.text : Number.isNaN(value) ? '' : value}
      onChange={({ target }) => {
        const number = target.valueAsNumber;
        setDraft({ text: target.value, valueBefore: Number.isNaN(number) ? value : number });
        onChange(number);
      }}
      onBlur={(event) => {
        setDraft(undefined);
        onBlur?.(event);
      }}
      {...rest}
    />
  );
}

/** A whole number in a range. Anything else typed changes nothing. */
export function WholeField({ min, max, onChange, ...rest }: Props & { min: number; max: number }) {
  return (
    <NumberField
      step={1}
      min={min}
      max={max}
      onChange={(value) => Number.isInteger(value) && onChange(Math.max(min, Math.min(max, value)))}
      {...rest}
    />
  );
}
