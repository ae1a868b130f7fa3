import { CORE_SCHEMA, load, YAMLException } from 'js-yaml';
import { field, isMapping, Mapping, nameOf } from '../../util/data';
import { FileError, readInput } from '../../util/read-file';
import { CommandError } from '../context';

/** The owner's talosconfig as text, and the login of its current context. No message quotes a line, as it has keys. */
export function readTalosconfig(path: string): { text: string; login: Mapping } {
  const flaw = (reason: string) => new CommandError(`the talosconfig ${path} ${reason}`);
  let text: string, file: unknown;
  try {
    text = readInput(path);
    file = load(text, { schema: CORE_SCHEMA });
  } catch (error) {
    if (error instanceof YAMLException) throw flaw(`is not valid YAML at line ${(error.mark?.line ?? 0) + 1}`);
    throw error instanceof FileError ? flaw(error.message) : error;
  }
  const [contexts, current] = [field(file, 'contexts'), nameOf(field(file, 'context'))];
  if (!isMapping(contexts)) throw flaw("has no map of contexts; pass the admin's file for talosctl, not a kubeconfig");
  const login = field(contexts, current);
  if (isMapping(login)) return { text, login };
  const reason = current ? `has no context ${JSON.stringify(current)}` : 'has no current context';
  throw flaw(`${reason}; choose one of ${Object.keys(contexts).join(', ')} with talosctl config context`);
}
