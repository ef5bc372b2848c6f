"""Finding every message in the source: the literal text given to `say`, `say_count` and `sayCount`."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from jinja2 import Environment, nodes

ROOT = Path(__file__).parents[2]
PACKAGES = ("scorekeeper", "vision", "web")
TEXTS_TAKEN = {"say": 1, "say_count": 2, "sayCount": 2}

_JS_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_JS_TEXT = rf"{_JS_STRING}(?:\s*\+\s*{_JS_STRING})*(?=\s*[,)])"
_JS_CALL = re.compile(rf"(?<![\w.])(?<!function )(say|sayCount)\(\s*({_JS_TEXT})?(?:\s*,\s*({_JS_TEXT}))?")
_JS_COMMENT = re.compile(r"^\s*(?://.*|/\*(?s:.*?)\*/)", re.MULTILINE)

Call = tuple[str, list[object]]  # the function's name, and its arguments: None for one that is not a literal


@cache
def source_messages() -> tuple[Catalog, list[str]]:
    """Every message with the files that hold it, and what is wrong with any that cannot be translated."""
    catalogue, faults = Catalog(), []
    finders = {".py": _python_calls, ".html": _template_calls, ".js": _script_calls}
    for file in sorted(file for package in PACKAGES for file in (ROOT / package).rglob("*") if file.suffix in finders):
        place = file.relative_to(ROOT).as_posix()
        for name, arguments in finders[file.suffix](file.read_text(encoding="utf-8")):
            texts = tuple(text for text in arguments[: TEXTS_TAKEN[name]] if isinstance(text, str))
            message_id = texts[0] if len(texts) == 1 else texts
            if len(texts) < TEXTS_TAKEN[name]:
                faults.append(f"{place}: a message is not given as literal text")
            elif (known := catalogue.get(message_id)) and known.id != message_id:
                faults.append(f"{place}: {texts[0]!r} has another plural elsewhere")
            else:
                catalogue.add(message_id, locations=[(place, 0)])
    return catalogue, faults


def _python_calls(source: str) -> Iterator[Call]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)] if "say" in source else []
    for call in sorted(calls, key=lambda call: call.lineno):
        if isinstance(call.func, ast.Name) and call.func.id in TEXTS_TAKEN:
            yield call.func.id, [each.value if isinstance(each, ast.Constant) else None for each in call.args]


def _template_calls(source: str) -> Iterator[Call]:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in TEXTS_TAKEN:
            yield call.node.name, [each.value if isinstance(each, nodes.Const) else None for each in call.args]


def _script_calls(source: str) -> Iterator[Call]:
    """Babel's own reader of JavaScript misses a message inside another's values."""
    for name, *texts in _JS_CALL.findall(_JS_COMMENT.sub("", source)):
        yield name, ["".join(map(ast.literal_eval, re.findall(_JS_STRING, text))) if text else None for text in texts]
