/** Which version each open page was loaded from. It keeps that one, whatever is saved later. */

import { type Copy, json } from "./copy.ts";

export interface Pin {
  /** Null for a page that came from the host. */
  version: string | null;
  /** The page's client, which its workers' pins name too. */
  page: string;
}

export class Pins {
  // A browser ends an idle service worker, so each pin is also written to the cache.
  readonly #known = new Map<string, Promise<Pin>>();

  constructor(private readonly copy: Copy, private readonly isOpen: (page: string) => Promise<boolean>) {}

  set(client: string, pin: Promise<Pin>): Promise<Pin> {
    const kept = pin.then(async (value) => {
      const cache = await this.copy.cache();
      await cache?.put(this.#key(client), json(value)).catch(() => {}); // Full storage must not stop reading.
      return value;
    });
    this.#known.set(client, kept);
    return kept;
  }

  async get(client: string): Promise<Pin> {
    const pin = await (this.#known.get(client) ?? this.copy.note<Pin>(`pin-${client}`));
    if (pin) return pin;
    const first = { version: (await this.copy.current())?.version ?? null, page: client };
    return client ? this.set(client, Promise.resolve(first)) : first;
  }

  /** Forgets the pages that have closed, and gives the versions that are still being read. */
  async prune(cache: Cache): Promise<Set<string>> {
    const prefix = this.#key("");
    const stored = (await cache.keys(prefix, { ignoreSearch: true })).filter(({ url }) =>
      url.startsWith(prefix)
    );
    const versions = new Set<string>();
    for (
      const client of new Set([
        ...this.#known.keys(),
        ...stored.map(({ url }) => url.slice(prefix.length)),
      ])
    ) {
      const { version, page } = await this.get(client);
      if (!await this.isOpen(page)) {
        this.#known.delete(client);
        await cache.delete(this.#key(client));
      } else if (version) versions.add(version);
    }
    return versions;
  }

  #key(client: string): string {
    return this.copy.noteKey(`pin-${client}`);
  }
}
