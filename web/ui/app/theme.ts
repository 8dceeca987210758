import { createTheme } from '@mantine/core';
import { t } from '../../engine/language';

const small = { defaultProps: { size: 'xs' } };

export const makeTheme = () =>
  createTheme({
    colors: {
      pine: [
        '#e6f7f4',
        '#cdeee8',
        '#9fdcd2',
        '#6dc9ba',
        '#45b8a6',
        '#26a390',
        '#0e8574',
        '#0b7264',
        '#085e52',
        '#054a41',
      ],
    },
    primaryColor: 'pine',
    primaryShade: 7,
    defaultRadius: 'sm',
    fontSizes: { xs: '0.8125rem' },
    respectReducedMotion: true,
    components: {
      Button: { defaultProps: { size: 'xs', variant: 'default', px: 10 } },
      ActionIcon: { defaultProps: { size: 30, variant: 'default' } },
      Menu: { defaultProps: { shadow: 'md', position: 'bottom-end' } },
      // A dialog's <header> would otherwise count as a second banner.
      Modal: {
        defaultProps: {
          closeButtonProps: { 'aria-label': t`Close` },
          attributes: { header: { role: 'none' } },
        },
      },
      NativeSelect: small,
      SegmentedControl: { defaultProps: { size: 'xs', transitionDuration: 0, withItemsBorders: false } },
      TextInput: small,
      Textarea: small,
      Checkbox: small,
    },
  });
