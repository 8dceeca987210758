// Installs the build tools unless they are there, so that one command works in a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// The flags undo settings that an outer npm, such as a global install, hands down.
if (!existsSync('node_modules/assemblyscript')) {
  execSync('npm ci --ignore-scripts --include=dev --global=false --prefix .', { stdio: ['ignore', 2, 2] });
}
