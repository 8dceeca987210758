import { Button, Modal, NativeSelect } from '@mantine/core';
import { useEffect, useState } from 'react';

const ENCODINGS = [
  { value: 'gb18030', label: 'Chinese, simplified (GB18030, GBK)' },
  { value: 'big5', label: 'Chinese, traditional (Big5)' },
  { value: 'shift_jis', label: 'Japanese (Shift JIS)' },
  { value: 'euc-jp', label: 'Japanese (EUC-JP)' },
  { value: 'euc-kr', label: 'Korean (EUC-KR)' },
  { value: 'utf-16le', label: 'Unicode (UTF-16, little-endian)' },
  { value: 'utf-16be', label: 'Unicode (UTF-16, big-endian)' },
  { value: 'windows-1252', label: 'Western European (Windows-1252, Latin-1)' },
  { value: 'windows-1250', label: 'Central European (Windows-1250)' },
  { value: 'windows-1251', label: 'Cyrillic (Windows-1251)' },
];

interface Props {
  file: File;
  /** Resolves to false if the file is not valid in that encoding. */
  onChoose(encoding: string): Promise<boolean>;
  onClose(): void;
  hasPreview: boolean;
}

export default function EncodingDialog({ file, onChoose, onClose, hasPreview }: Props) {
  const [encoding, setEncoding] = useState('');
  const [refused, setRefused] = useState<string>();
  const [start, setStart] = useState<ArrayBuffer>();
  useEffect(() => void file.slice(0, 4096).arrayBuffer().then(setStart), [file]);
  const lines =
    start && new TextDecoder(encoding || 'utf-8').decode(start, { stream: true }).split(/\r\n?|\n/);
  const telling = lines?.filter((line) => /[^\t -~]/.test(line));

  return (
    <Modal opened onClose={onClose} title="Which encoding is this file in?">
      <div className="stack">
        <p>“{file.name}” is not valid UTF-8. Nothing has been changed yet.</p>
        <NativeSelect
          label="Encoding"
          data={[{ value: '', label: 'Choose one, and check the preview', disabled: true }, ...ENCODINGS]}
          value={encoding}
          onChange={({ target }) => setEncoding(target.value)}
          data-autofocus
        />
        {hasPreview && (
          <pre className="preview">{(telling?.length ? telling : lines)?.slice(0, 6).join('\n')}</pre>
        )}
        {refused === encoding && (
          <p role="alert" className="problem">
            The file is not valid in this encoding either.
          </p>
        )}
        <Button
          variant="filled"
          disabled={!encoding}
          onClick={async () => ((await onChoose(encoding)) ? onClose() : setRefused(encoding))}
        >
          Open
        </Button>
      </div>
    </Modal>
  );
}
