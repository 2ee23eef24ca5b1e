/** Changes only what differs. Most of a frame is as it was, and laying out new text is its slowest part. */

const parsed = document.createElement("template");

export function patch(element: Element, html: string): void {
  parsed.innerHTML = html;
  patchChildren(element, parsed.content);
}

function patchChildren(parent: Node, wanted: Node): void {
  const old = [...parent.childNodes];
  const next = [...wanted.childNodes];
  old.slice(next.length).forEach((node) => node.remove());
  next.forEach((node, index) => {
    const present = old[index];
    if (!present) parent.appendChild(node);
    else if (present.isEqualNode(node)) return;
    else if (present instanceof Element && node instanceof Element && present.tagName === node.tagName) {
      patchAttributes(present, node);
      patchChildren(present, node);
    } else present.replaceWith(node);
  });
}

function patchAttributes(element: Element, wanted: Element): void {
  for (const name of element.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}
