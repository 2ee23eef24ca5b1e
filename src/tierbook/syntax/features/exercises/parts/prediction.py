"""A number to commit to, and the mistakes that the author expects."""

import builtins
from html import escape

from tierbook.kernel.grading.earlier_parts import bound_names, used_names
from tierbook.kernel.grading.tolerance import Tolerance
from tierbook.syntax.cells.options import check_options
from tierbook.syntax.cells.proof import Proof
from tierbook.syntax.features.exercises.part import Part, Solved, body_of, earlier_code
from tierbook.syntax.page.draft import Draft
from tierbook.syntax.page.html import highlight, tag
from tierbook.syntax.page.output import Output
from tierbook.syntax.page.tokens import Fragment
from tierbook.syntax.scanner.nodes import Block, Fence, Snippet


class Prediction(Part):
    kind, written_as = "prediction", "a 'python predict' fence"
    fences, blocks = ("predict",), ("mistake",)

    def __init__(self, fence: Fence, draft: Draft) -> None:
        super().__init__()
        check_options(fence, ("tolerance",), draft)
        self.code = {"predict": fence.snippet}
        self.places = {"predict": fence.location}
        self.mistakes: list[Fragment] = []
        self.tolerance = fence.options.get("tolerance") or None
        try:
            Tolerance(self.tolerance)
        except ValueError:
            advice = "write a distance, such as 0.05, or a share under 100%, such as 2%"
            draft.problem(fence.location, f"'{self.tolerance}' cannot be a tolerance; {advice}")
            self.tolerance = "0"

    @classmethod
    def read(cls, node: Fence | Block, latest: Part | None, draft: Draft) -> Part | None:
        if isinstance(node, Fence):
            return cls(node, draft)
        draft.options(node)
        if not isinstance(latest, Prediction):
            draft.problem(node.location, "a 'mistake' must follow a 'python predict' fence; move it there")
        elif not node.argument:
            advice = "write '//// mistake | EXPRESSION', with the wrong sum in Python"
            draft.problem(node.location, f"this mistake has no expression; {advice}")
        else:
            latest.mistakes.append(body_of(node, "its feedback", draft))
            role = f"mistake {len(latest.mistakes)}"
            latest.code[role], latest.places[role] = Snippet(node.argument, node.location), node.location
        return None

    def finish(self, earlier: list[Solved], draft: Draft) -> None:
        source = "\n".join(snippet.source for snippet in self.code.values())
        takes = sorted(used_names(source) - bound_names(source) - vars(builtins).keys())
        draft.tasks.wanted_data.update(takes)
        # The answer must not depend on the reader's own code, so an earlier part means its solution.
        solutions, options = earlier_code(earlier)
        self.proof = Proof(
            "prediction", self.code, self.places, draft, solutions, tolerance=self.tolerance, **options
        )
        self.proof.take_data(takes)

    def render(self, out: Output) -> str:
        proved = self.proof.result(out) or {"results": ["?"] * len(self.code), "output": ""}
        result, *wrong = proved["results"]
        # A text keyboard, as phones' numeric ones may have no minus sign.
        box = tag("input", type="text", autocomplete="off", autocapitalize="off", spellcheck="false", size=12)
        field = tag(
            "label",
            tag("span", out.words.html("prediction.field")) + box,
            class_="tb-field",
            data_search_exclude=True,
        )
        answer = highlight(self.code["predict"].source)
        if proved["output"]:
            answer += tag("pre", tag("samp", escape(proved["output"])), class_="tb-printed", tabindex=0)
        answer += tag(
            "p", f"{out.words.html('prediction.result')} {tag('strong', escape(result))}", class_="tb-result"
        )
        mistakes = "".join(
            tag("dt", out.words.html("prediction.mistake", value=value))
            + tag("dd", tag("div", out.html(note), class_="tb-remark"))
            for value, note in zip(wrong, self.mistakes, strict=True)
        )
        return self.frame(
            out,
            field,
            ("check", "reset"),
            answer,
            basis=[result, self.tolerance],
            request=self.proof.request("predict", *self.code),
            beside_answer=mistakes and tag("dl", mistakes, class_="tb-mistakes"),
        )


PART = Prediction
