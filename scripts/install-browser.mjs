import { installBrowser } from './browser.mjs';

installBrowser(process.argv[2]);
