"""Answers whatever a page shows, wrongly or rightly, in any language."""

import re

from playwright.sync_api import expect


def answer_all(tab, is_right, after_each=lambda: None):
    """Wrong answers come first, and open every hint. Gives the number of parts and cells."""
    roots = tab.locator(".tb-exercise:visible .tb-part, .tb-cell:visible").all()
    for root in roots:
        part = Part(root)
        getattr(part, root.get_attribute("data-tb-kind") or "cell")(is_right)
        for _ in () if is_right else root.locator(".tb-hint").all():
            part.press("hint")
        after_each()
    return len(roots)


class Part:
    def __init__(self, root):
        self.root = root

    def press(self, action):
        self.root.locator(f"[data-tb-action={action}]").click()

    def type(self, text):
        if self.root.locator(".tb-editor").count():
            self.root.locator(".tb-editor").scroll_into_view_if_needed()
            expect(self.root.locator(".cm-content")).to_be_visible()
        self.root.get_by_role("textbox").first.fill(text)

    def has_tone(self, pattern):
        expect(self.root.locator(".tb-feedback")).to_have_attribute("data-tone", re.compile(f"^({pattern})$"))

    def check(self, is_right):
        self.press("check")
        self.has_tone("correct" if is_right else "incorrect|error")
        if is_right and self.root.locator("[data-tb-action=solution]").is_visible():
            self.press("solution")

    def prediction(self, is_right):
        self.type(self.root.locator(".tb-result strong").text_content() if is_right else "98765")
        self.check(is_right)

    def choice(self, is_right):
        for box in self.root.locator("input[type=checkbox]:checked").all():
            box.uncheck()
        picked = "input[data-tb-right]" if is_right else "input:not([data-tb-right]) >> nth=0"
        for box in self.root.locator(picked).all():
            box.check()
        self.check(is_right)

    def program(self, is_right):
        self.type(self.root.locator(".tb-answer").text_content() if is_right else "print(*range(99))")
        self.check(is_right)

    def explanation(self, is_right):
        self.type("1 + 1" if is_right else "")
        self.press("solution")
        self.has_tone("plain")

    def paper(self, is_right):
        if is_right:
            self.press("done")
            self.press("solution")

    def cell(self, is_right):
        if not is_right:
            self.type("print(*range(99))\n1 / 0")
            self.press("run")
            self.has_tone("error")
        if is_right or self.root.page.locator(".tb-lab").count():  # In a lab, the next cell needs this one.
            self.press("reset")
        if is_right:
            self.press("run")
            self.has_tone("plain|error")  # A cell may be there to show an error.
