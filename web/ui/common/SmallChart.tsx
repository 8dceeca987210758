import type { ComponentProps } from 'react';
import { LineChart } from './LineChart';
import { LineSample } from './LineSample';

/** A line chart under its title and key. */
export function SmallChart({ title, ...chart }: { title: string } & ComponentProps<typeof LineChart>) {
  return (
    <figure aria-label={title} style={{ margin: 0, flex: '1 1 12rem', minWidth: 0 }}>
      <figcaption className="toolbar chart-key">
        <b>{title}</b>
        {chart.series.length > 1 &&
          chart.series.map(({ name, colour, dash }) => (
            <span key={name}>
              <LineSample colour={colour} dash={dash} /> {name}
            </span>
          ))}
      </figcaption>
      <div className="small-chart">
        <LineChart {...chart} />
      </div>
    </figure>
  );
}
