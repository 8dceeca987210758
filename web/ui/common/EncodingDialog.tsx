import { Button, Modal, NativeSelect } from '@mantine/core';
import { useEffect, useState } from 'react';
import { t } from '../../engine/language';
import { useFocusBack } from './useFocusBack';

const encodings = () => [
  { value: 'gb18030', label: t`Chinese, simplified (GB18030, GBK)` },
  { value: 'big5', label: t`Chinese, traditional (Big5)` },
  { value: 'shift_jis', label: t`Japanese (Shift JIS)` },
  { value: 'euc-jp', label: t`Japanese (EUC-JP)` },
  { value: 'euc-kr', label: t`Korean (EUC-KR)` },
  { value: 'utf-16le', label: t`Unicode (UTF-16, little-endian)` },
  { value: 'utf-16be', label: t`Unicode (UTF-16, big-endian)` },
  { value: 'windows-1252', label: t`Western European (Windows-1252, Latin-1)` },
  { value: 'windows-1250', label: t`Central European (Windows-1250)` },
  { value: 'windows-1251', label: t`Cyrillic (Windows-1251)` },
];

interface Props {
  file: File;
  /** Resolves to false if the file is not valid in that encoding. */
  onChoose(encoding: string): Promise<boolean>;
  onClose(): void;
  hasPreview: boolean;
}

export default function EncodingDialog({ file, onChoose, onClose, hasPreview }: Props) {
  useFocusBack();
  const [encoding, setEncoding] = useState('');
  const [refused, setRefused] = useState<string>();
  const [start, setStart] = useState<ArrayBuffer>();
  useEffect(() => void file.slice(0, 4096).arrayBuffer().then(setStart), [file]);
  const lines =
    start && new TextDecoder(encoding || 'utf-8').decode(start, { stream: true }).split(/\r\n?|\n/);
  const telling = lines?.filter((line) => /[^\t -~]/.test(line));

  return (
    <Modal opened onClose={onClose} title={t`Which encoding is this file in?`}>
      <div className="stack">
        <p>{t`“${file.name}” is not valid UTF-8. Nothing has been changed yet.`}</p>
        <NativeSelect
          label={t`Encoding`}
          data={[{ value: '', label: t`Choose one, and check the preview`, disabled: true }, ...encodings()]}
          value={encoding}
          onChange={({ target }) => setEncoding(target.value)}
          data-autofocus
        />
        {hasPreview && (
          <pre className="preview">{(telling?.length ? telling : lines)?.slice(0, 6).join('\n')}</pre>
        )}
        {refused === encoding && (
          <p role="alert" className="problem">
            {t`The file is not valid in this encoding either.`}
          </p>
        )}
        <Button
          variant="filled"
          disabled={!encoding}
          onClick={async () => ((await onChoose(encoding)) ? onClose() : setRefused(encoding))}
        >
          {t`Open`}
        </Button>
      </div>
    </Modal>
  );
}
