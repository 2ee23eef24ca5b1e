/** Python's files. All are listed from the start, and each is fetched when it is first opened. */

import { unzipSync } from "fflate";
import { DOCS, type Engine, type FileNode } from "./engine.ts";
import type { Archive, Manifest } from "./manifest.ts";

/** Python cannot wait for a promise, so these block. */
export interface Reader {
  archive(archive: Archive): Uint8Array;
  data(path: string): Uint8Array;
}

const REGULAR_FILE = 0o100644;
const EIO = 29;

/** Gives a function that adds a file, whose contents `read` supplies when Python opens it. */
export function lazyFiles(engine: Engine): (path: string, size: number, read: () => Uint8Array) => void {
  const fs = engine.FS;
  const folders = new Map<string, FileNode>();
  return (path, size, read) => {
    const slash = path.lastIndexOf("/");
    const folder = path.slice(0, slash);
    if (!folders.has(folder)) {
      fs.mkdirTree(folder);
      folders.set(folder, fs.lookupPath(folder).node);
    }
    const node = fs.filesystems.MEMFS.createNode(
      folders.get(folder)!,
      path.slice(slash + 1),
      REGULAR_FILE,
      0,
    );
    const operations = node.stream_ops;
    const open = () => {
      try {
        if (node.usedBytes > 0) node.contents = read(); // Opening to overwrite has already emptied it.
      } catch {
        throw new fs.ErrnoError(EIO); // Any other exception would be fatal to Python.
      }
      node.usedBytes = node.contents.length;
      node.stream_ops = operations;
    };
    node.usedBytes = size;
    node.stream_ops = { ...operations, open };
  };
}

export function mountFiles(engine: Engine, manifest: Manifest, reader: Reader): void {
  const add = lazyFiles(engine);
  for (const archive of manifest.archives) {
    for (const [member, size] of Object.entries(archive.members)) {
      const filter = ({ name }: { name: string }) => name === member;
      add(`${archive.folder}/${member}`, size, () => unzipSync(reader.archive(archive), { filter })[member]);
    }
  }
  for (const [path, [size]] of Object.entries(manifest.data)) {
    add(`${DOCS}/${path}`, size, () => reader.data(path));
  }
}
