/** A short stroke for a legend. */
export function LineSample({ colour, dash, width = 2.5 }: { colour: string; dash?: string; width?: number }) {
  return (
    <svg width={16} height={8} aria-hidden style={{ flex: 'none' }}>
      <line x1={0} x2={16} y1={4} y2={4} stroke={colour} strokeWidth={width} strokeDasharray={dash} />
    </svg>
  );
}
