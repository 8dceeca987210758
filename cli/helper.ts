import { parentPort } from 'node:worker_threads';
import { help } from '../web/engine/threads/helper';

parentPort!.on('message', help);
