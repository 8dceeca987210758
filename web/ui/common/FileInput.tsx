import type { Ref } from 'react';

/** A hidden file chooser, opened through its `ref`. The same file can be chosen twice running. */
export function FileInput({
  label,
  onFile,
  ref,
}: {
  label: string;
  onFile(file: File): void;
  ref: Ref<HTMLInputElement>;
}) {
  return (
    <input
      ref={ref}
      type="file"
      hidden
      aria-label={label}
      onChange={({ target }) => {
        if (target.files?.[0]) onFile(target.files[0]);
        target.value = '';
      }}
    />
  );
}
