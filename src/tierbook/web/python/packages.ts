/** Which archives of packages a run will need, so that they come together and not one by one. */

import { chain } from "./layers.ts";
import type { Archive, Manifest } from "./manifest.ts";

const IMPORT = /^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))/gm;

/** The code of the packages that `source` imports, and of those that they need, beyond the `layers` in memory. */
export function archivesToImport(manifest: Manifest, layers: string, source: string): Archive[] {
  const modules = new Set(
    [...source.matchAll(IMPORT)].flatMap(([, from, list]) =>
      from ?? list.split(",").map((each) => each.trim().split(/\W/)[0])
    ),
  );
  const withNeeds = (names: Iterable<string>) => {
    const all = new Set(names);
    for (const name of all) manifest.packages[name].needs.forEach((need) => all.add(need));
    return all;
  };
  const present = withNeeds(
    chain(layers).filter((name) => manifest.layers[name].image).map((name) => name.split(" ").at(-1)!),
  );
  const imported = Object.entries(manifest.packages)
    .filter(([name, { imports }]) =>
      !layers.split(" ").includes(name) && imports.some((top) => modules.has(top))
    )
    .map(([name]) => name);
  const wanted = withNeeds(imported);
  return manifest.archives.filter((archive) =>
    archive.code && wanted.has(archive.package!) && !present.has(archive.package!)
  );
}
