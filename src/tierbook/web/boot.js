// Runs before the first paint, after the line that sets `tierbook`, so the remembered level never flashes.
{
  const site = globalThis.tierbook;
  site.root = new URL("../..", document.currentScript.src).href;
  site.course ??= new URL(site.root).pathname;
  document.documentElement.classList.add("tb-js");
  // For the theme's own pages, such as 404.html, which have no Markdown to carry the mark.
  document.documentElement.classList.toggle("tb-all-pages", site.allPages);
  try {
    const level = localStorage.getItem(`tierbook:${site.course}:level`);
    if (/^[123]$/.test(level)) document.documentElement.dataset.tbLevel = level;
  } catch {
    // Storage is blocked: the first level opens.
  }

  // Material fetches the whole search index with every page. It grows with the course, so we hold that one
  // request back until a reader turns to search, or arrives from it.
  const { open, send } = XMLHttpRequest.prototype;
  const held = new WeakSet();
  const searching = new Promise((resolve) => {
    if (/[?&][hq]=/.test(location.search)) resolve();
    for (const type of ["focusin", "change", "pointerover"]) {
      addEventListener(type, ({ target }) => target.closest?.(".md-search, #__search") && resolve(), true);
    }
  });
  XMLHttpRequest.prototype.open = function (...details) {
    if (String(details[1]).endsWith("/search/search_index.json")) held.add(this);
    return open.apply(this, details);
  };
  XMLHttpRequest.prototype.send = function (body) {
    if (held.delete(this)) searching.then(() => send.call(this, body));
    else send.call(this, body);
  };

  // Its search worker has nothing to do until that index comes, so it starts with its first message.
  globalThis.Worker = new Proxy(Worker, {
    construct(Real, details, target) {
      if (!/\/workers\/search\./.test(details[0])) return Reflect.construct(Real, details, target);
      const url = new URL(details[0], location.href); // now, before instant navigation moves the page
      const standIn = new EventTarget();
      let worker;
      standIn.postMessage = (message) => {
        worker ??= new Real(url);
        worker.onmessage = ({ data }) => standIn.dispatchEvent(new MessageEvent("message", { data }));
        worker.postMessage(message);
      };
      return standIn;
    },
  });
}
