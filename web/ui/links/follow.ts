// Notices links in the page's address. The code that reads one is fetched only when there is one.
import { messageOf } from '../../engine/errors';
import { t } from '../../engine/language';
import { asksForEmbed, IS_EMBEDDED } from '../app/embedding';
import { notify } from '../app/store';
import { useCurrent } from '../project/current';
import { openLastProject } from '../project/library';
import { leaveVisit, visitProject } from '../project/visit';
import { readFragment } from './fragment';

const hasLink = () => readFragment(location.hash) !== undefined;

/** The page needs some project beneath whatever it has to say or ask. */
export async function ensureProject(): Promise<void> {
  if (useCurrent.getState().opened === 0) await (IS_EMBEDDED ? visitProject({}, 'link') : openLastProject());
}

async function follow(): Promise<void> {
  try {
    await (await import('./open')).openLink(location.hash);
  } catch (error) {
    const cause = messageOf(error);
    notify(
      IS_EMBEDDED
        ? t`The link was not opened: ${cause}.`
        : t`The link was not opened: ${cause}. Your work is untouched.`,
    );
  }
}

/** Opens what the address asks for, or else the user's own project. */
export async function followLinks(): Promise<void> {
  addEventListener('hashchange', () => {
    if (asksForEmbed() !== IS_EMBEDDED) location.reload();
    else if (hasLink()) void follow();
    else if (useCurrent.getState().visit === 'link' && !IS_EMBEDDED) void leaveVisit();
  });
  if (hasLink()) await follow();
  await ensureProject();
}
