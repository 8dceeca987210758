import { help } from '../engine/threads/helper';

onmessage = ({ data }) => help(data);
postMessage('ready');
