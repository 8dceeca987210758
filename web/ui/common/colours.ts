// Washes and mid-tones that work on light and dark alike, and in an exported picture.

export const BLUE = '#2b7bd6';
export const ORANGE = '#e2700f';
export const GREEN = '#12947f';
export const GOLD = '#c99700';
export const VIOLET = '#8f5be8';
export const PINK = '#d6409f';
export const GREY = '#84919d';

const wash = (colour: string, strength: number) =>
  colour +
  Math.round(255 * Math.min(1, strength))
    .toString(16)
    .padStart(2, '0');

/** A share from 0 to 1. */
export const shareWash = (share: number): string => wash(GREEN, 0.5 * share);

/** From -1 to 1: orange below zero, blue above. */
export const signedWash = (value: number): string => wash(value < 0 ? ORANGE : BLUE, 0.5 * Math.abs(value));

/** Steps of the golden angle keep neighbouring labels far apart. */
export const labelWash = (label: number): string =>
  label < 0 ? wash(GREY, 0.25) : `hsla(${(210 + label * 137.5) % 360}, 70%, 55%, 0.3)`;
