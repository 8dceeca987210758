import { help } from '../engine/threads/helper';

onmessage = ({ data }) => (data === 'ready?' ? postMessage('ready') : help(data));
