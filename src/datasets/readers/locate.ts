/** Finds the file that a manifest or a list of labels means, among the dataset's own files and nowhere else. */

import { posix } from "node:path";
import { groupBy } from "../../base/collections.ts";
import { baseOf, type DatasetFile } from "../files/file.ts";

function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

/** Whether `path`, written in a file in `folder`, climbs out of the dataset. */
export function leadsOutside(path: string, folder: string): boolean {
  return posix.join(folder, withSlashes(path)).startsWith("../");
}

/** The number of folders and names at the end of two paths that agree. */
function sharedTail(a: string, b: string): number {
  const [left, right] = [a.split("/").reverse(), b.split("/").reverse()];
  const differing = left.findIndex((part, i) => part !== right[i]);
  return differing < 0 ? left.length : differing;
}

export type Locator = (
  path: string,
  folder: string,
  accepts?: (file: DatasetFile) => boolean,
) => DatasetFile | undefined;

/** A path means the file that it leads to from `folder`, or else the one file whose name ends most like it. */
export function locatorOf(files: DatasetFile[]): Locator {
  const byName = new Map(files.map((file) => [file.name, file]));
  const byBase = groupBy(files, (file) => baseOf(file.name));
  const byTail = groupBy(files, (file) => file.name.split("/").slice(-2).join("/"));
  return (written, folder, accepts = () => true) => {
    if (leadsOutside(written, folder)) return undefined;
    const path = posix.normalize(withSlashes(written));
    const exact = byName.get(posix.join(folder, path));
    if (exact) return exact;
    const namesakes = byTail.get(path.split("/").slice(-2).join("/")) ?? byBase.get(baseOf(path)) ?? [];
    const ranked = namesakes.filter(accepts).map((file) => ({ file, tail: sharedTail(file.name, path) }));
    ranked.sort((a, b) => b.tail - a.tail);
    return ranked[0]?.tail === ranked[1]?.tail ? undefined : ranked[0].file;
  };
}
