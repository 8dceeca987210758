import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { download } from '../../common/files';
import type { Picture } from '../picture';
import { Slide } from './Slide';

// The largest canvas that every supported browser gives.
const [LONGEST_SIDE, MOST_PIXELS] = [16_384, 16_000_000];

function svgOf(picture: Picture): Blob {
  const holder = document.createElement('div');
  const root = createRoot(holder);
  flushSync(() => root.render(<Slide picture={picture} />));
  const markup = new XMLSerializer().serializeToString(holder.firstChild!);
  root.unmount();
  return new Blob([markup], { type: 'image/svg+xml' });
}

async function pngOf(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(
    2,
    LONGEST_SIDE / Math.max(width, height),
    Math.sqrt(MOST_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function savePicture(name: string, picture: Picture, format: 'svg' | 'png'): Promise<void> {
  const svg = svgOf(picture);
  download(`${name}.${format}`, format === 'svg' ? svg : await pngOf(svg));
}
