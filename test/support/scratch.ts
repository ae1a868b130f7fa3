import { remove, scratch as newFolder } from '../../scripts/package/shell';

const folders: string[] = [];
afterAll(() => folders.forEach(remove));

/** An empty folder that lasts until the test file ends. */
export function scratch(): string {
  folders.push(newFolder());
  return folders.at(-1)!;
}
