import { useEffect, useState } from 'react';

const FRAME_MS = 17;

/** The value, a few frames late. Costly drawings that wait different numbers of frames never share a task. */
export function usePaced<Value>(value: Value, frames: number): Value {
  const [paced, setPaced] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setPaced(value), frames * FRAME_MS);
    return () => clearTimeout(timer);
  }, [value, frames]);
  return paced;
}
