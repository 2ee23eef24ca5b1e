"""One or several items to pick."""

import re
from string import ascii_lowercase as LETTERS

from tierbook.syntax.cells.editable import fingerprint
from tierbook.syntax.features.exercises.part import Part
from tierbook.syntax.features.exercises.task_lists import Item, TaskList
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.html import tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.scanner.nodes import Block, Fence, Prose

ONE_PARAGRAPH = re.compile(r"<p>((?:(?!</p>).)*)</p>", re.DOTALL)


class Choice(Part):
    kind, written_as = "choice", "a task list"

    @classmethod
    def owns(cls, node: object) -> bool:
        return isinstance(node, TaskList)

    def __init__(self, tasks: TaskList, draft: Draft) -> None:
        super().__init__()
        for location in tasks.strays:
            draft.problem(location, "each item of a choice starts with '- [ ] ' or '- [x] ', spaces included")
        if not tasks.strays:
            _check(tasks.items, draft)
        self.items = tasks.items[: len(LETTERS)]
        # A stored answer names its items by their text, so that it survives their being reordered.
        self.keys = [fingerprint(_typed(item)) for item in self.items]
        self.fragments = [
            (draft.markdown(item.text), draft.markdown(item.feedback) if item.feedback else None)
            for item in self.items
        ]
        self.group = f"tb-choice-{len(draft.fragments)}"

    def render(self, out: Output) -> str:
        right = [index for index, item in enumerate(self.items) if item.is_right]
        kind = "checkbox" if len(right) > 1 else "radio"
        options, notes = "", ""
        for index, (key, (text, note)) in enumerate(zip(self.keys, self.fragments, strict=True)):
            html = out.html(text)
            html = tag("span", only[1]) if (only := ONE_PARAGRAPH.fullmatch(html)) else tag("div", html)
            box = tag("input", type=kind, name=self.group, value=key, data_tb_right=index in right)
            options += tag("li", tag("label", box + html))
            if note:
                notes += tag(
                    "div", out.html(note), class_="tb-remark", data_tb_letter=LETTERS[index], data_tb_item=key
                )
        legend = tag("legend", out.words.html(f"choice.{kind}"), data_search_exclude=True)
        field = tag("fieldset", legend + tag("ol", options, type="a"), class_="tb-choices")
        letters = ", ".join(f"({LETTERS[index]})" for index in right)
        answer = tag("p", out.words.html("choice.right", letters=letters), class_="tb-result") + notes
        basis = sorted(self.keys[index] for index in right)
        return self.frame(out, field, ("check", "reset"), answer, basis=basis)


def _check(items: list[Item], draft: Draft) -> None:
    if not any(item.is_right for item in items):
        draft.problem(items[0].location, "this choice has no right item; mark one with '- [x]'")
    elif not 2 <= len(items) <= len(LETTERS):
        draft.problem(
            items[0].location, f"a choice needs from 2 to {len(LETTERS)} items, and this has {len(items)}"
        )
    seen: dict[str, Item] = {}
    for item in items:
        first = seen.setdefault(_typed(item), item)
        if not _typed(item):
            draft.problem(item.location, "this item has no text; write it after the brackets")
        elif first is not item:
            draft.problem(
                item.location, f"this item repeats the one on line {first.location.line}; reword one"
            )


def _typed(item: Item) -> str:
    """An item's source, however it is wrapped."""
    words: list[str] = []
    for node in item.text:
        if isinstance(node, Fence):
            words += node.snippet.source.splitlines()
        elif isinstance(node, Prose | Block):
            lines = node.lines if isinstance(node, Prose) else node.header
            words += (word for line in lines for word in line.text.split())
    return " ".join(words)


PART = Choice
