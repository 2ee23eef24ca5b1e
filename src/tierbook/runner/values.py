"""The values that a page's prose asks for."""

from tierbook.runner.code import Namespace, fresh_namespace, run
from tierbook.runner.errors import describe
from tierbook.runner.formatting import format_value
from tierbook.runner.isolation.settings import seeded
from tierbook.runner.protocol import Emit, Json

CONVERSIONS = {"r": repr, "s": str, "a": ascii}


@seeded(0)
def evaluate(request: Json, emit: Emit) -> Json:
    """Each of `values` (role, conversion, spec) as text, or its error, so that one run finds them all."""
    namespace = fresh_namespace(request["setup"])
    values: Json = {}
    for role, conversion, spec in request["values"]:
        try:
            values[role] = {"text": _text(request["code"][role], role, conversion, spec, namespace)}
        except Exception as error:
            values[role] = {"error": describe(error)}
    return {"values": values, "names": sorted(name for name in namespace if not name.startswith("_"))}


def _text(expression: str, role: str, conversion: str, spec: str, namespace: Namespace) -> str:
    value = run(f"({expression}\n)", role, namespace)
    if "{" in spec:
        spec = run(f"f{spec!r}", role, namespace)
    return format_value(CONVERSIONS[conversion](value) if conversion else value, spec)
