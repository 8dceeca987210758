export function download(name: string, content: Blob | string): void {
  const url = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  // Browsers read the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
