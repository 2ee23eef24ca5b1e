"""axe-core's WCAG 2.2 AA rules, run on a page in both colour schemes and at several widths."""

from support.courses import REPOSITORY

AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# The markup stays as it is, so only these rules can change their verdict.
COLOUR = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
LAYOUT = {"type": "rule", "values": ["target-size", "scrollable-region-focusable"]}

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
ZOOMED = {"width": 640, "height": 400}  # the desktop's window at 200%

SETTLE = """async () => {
  await document.fonts.ready;
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}"""
RUN = """async ([within, runOnly]) => {
  scrollTo(0, 0); // The sticky header would count as covering whatever has scrolled beneath it.
  const { violations } = await axe.run(within, { runOnly, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) =>
    `${id}: ${node.html.slice(0, 150)} at ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`
  ));
}"""
SWITCH_SCHEME = """() => {
  const label = document.querySelector("[data-md-component=palette] label:not([hidden])");
  label.control.checked = true;
  label.control.dispatchEvent(new Event("change", { bubbles: true }));
}"""
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def violations(tab, within="html", rules=WCAG):
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(AXE.read_text("utf-8"))
    tab.evaluate(SETTLE)
    return tab.evaluate(RUN, [within, rules])


def audit(tab, within="html"):
    """Every fault of the page as it stands, each with the view that shows it. It starts and ends in light."""
    faults = [f"light: {fault}" for fault in violations(tab, within)]
    tab.evaluate(SWITCH_SCHEME)
    assert tab.evaluate("document.body.dataset.mdColorScheme") == "slate"
    faults += [f"dark: {fault}" for fault in violations(tab, within, COLOUR)]
    tab.evaluate(SWITCH_SCHEME)
    for view in (ZOOMED, PHONE):
        tab.set_viewport_size(view)
        if overhang := tab.evaluate(OVERHANG):
            faults.append(f"{view['width']} px: the page scrolls sideways by {overhang} px")
    faults += [f"phone: {fault}" for fault in violations(tab, within, LAYOUT)]
    tab.set_viewport_size(DESKTOP)
    return faults
