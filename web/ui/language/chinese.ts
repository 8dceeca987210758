// Imported on demand, so that all the Chinese is one download, and one that English readers never make.
import type { Catalogue } from '../../engine/language';

const files = import.meta.glob<Catalogue>('../../locales/zh/*.json', { eager: true, import: 'default' });

export default Object.assign({}, ...Object.values(files)) as Catalogue;
