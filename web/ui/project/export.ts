import { download } from '../common/files';
import { currentProject } from './current';
import { writeProjectFile } from './file';

export function exportProject(): void {
  const project = currentProject();
  download(`${project.name || 'project'}.crf.json`, writeProjectFile(project));
}
