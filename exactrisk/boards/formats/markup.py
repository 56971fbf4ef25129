"""XML and JSON, read safely: no entities, bounded size and depth, and the line of any error."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.boards import limits
from exactrisk.boards.formats.words import is_silent, meaning
from exactrisk.boards.names import fold


class _Builder(TreeBuilder):
    """Builds a tree with lower-case names and no namespaces; each element keeps its line."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.source, self.depth, self.count = source, 0, 0
        self.expat: Any = None

    def start(self, tag: Any, attrs: Any, /) -> Element:
        self.depth, self.count = self.depth + 1, self.count + 1
        limits.check_count(self.depth, limits.NESTING, "levels of nesting", self.source)
        limits.check_count(self.count, limits.XML_ELEMENTS, "XML elements", self.source)
        plain = {key.lower(): value for key, value in attrs.items()}
        return super().start(_local(tag), {**plain, " line": str(self.expat.CurrentLineNumber)})

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(_local(tag))


def _local(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


def line_of(element: Element) -> int:
    """Where an element starts."""
    return int(element.attrib[" line"])


def child_text(element: Element, path: str) -> str:
    """The text of an element's child, or "" if it has none."""
    return merged((path, (child.text or "").strip()) for child in element.findall(path)).get(path, "")


def same(a: Any, b: Any) -> bool:
    """Whether two values say the same, as 3 and "3" or Red and red do."""
    if isinstance(a, list | dict) or isinstance(b, list | dict):
        return bool(a == b)
    x, y = text_of(a), text_of(b)
    return fold(x) == fold(y) and x.startswith("-") == y.startswith("-")


def agree(facts: dict[Any, Any], key: Any, value: Any, what: str) -> None:
    """Note a fact. One that is stated again must be the same."""
    if not same(earlier := facts.setdefault(key, value), value):
        raise ExactRiskError(f"{what} is given as both {shown(earlier)} and {shown(value)}.", "Keep one.")


def merged(items: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """An object whose keys may recur. Lists and objects are joined, and other values must agree."""
    every: dict[Any, list[Any]] = {}
    for key, value in items:
        every.setdefault(key, []).append(value)
    return {key: values[0] if len(values) == 1 else _joined(key, values) for key, values in every.items()}


def _joined(key: Any, values: list[Any]) -> Any:
    values = [value for value in values if value not in (None, "")] or values
    if all(isinstance(value, dict) for value in values):
        return merged(item for value in values for item in value.items())
    if all(isinstance(value, list) for value in values):
        return [item for value in values for item in value]
    for value in () if is_silent(str(key)) and meaning(str(key)) not in ("name", "id") else values:
        agree({key: values[0]}, key, value, f"`{str(key)[:60]}`")
    return values[-1]


def _refuse_declaration(*_: object) -> None:
    """Declared attributes are copied onto every element, so they swell a file as entities do."""
    raise DefusedXmlException


def parse_xml(text: str, source: str) -> Element:
    """The root element."""
    # Map editors write a bare & in names, and people add blank lines before the declaration.
    text = re.sub(r"&(?!#?\w{1,40};)", "&amp;", text)
    text = re.sub(r"\A(\s*)<\?xml[^>\n]*\?>", r"\1", text)
    builder = _Builder(source)
    parser = DefusedXMLParser(target=builder)
    builder.expat = parser.parser
    builder.expat.AttlistDeclHandler = _refuse_declaration
    try:
        parser.feed(text)
        return parser.close()
    except DefusedXmlException:
        raise ExactRiskError(
            f"{source}, line {builder.expat.CurrentLineNumber}: XML entities are not read, "
            "nor declared attributes.",
            "Remove the DOCTYPE.",
        ) from None
    except ParseError as error:
        cause = str(error).partition(": line")[0]
        raise ExactRiskError(
            f"{source}, line {error.position[0]}: the XML is broken or cut off ({cause})."
        ) from None


def _in_lower_case(items: list[tuple[str, Any]]) -> dict[str, Any]:
    return merged((key.lower(), value) for key, value in items)


def parse_json(text: str, source: str, make: Callable[[list[Any]], Any] = _in_lower_case) -> Any:
    """JSON whose objects come from `make`: by default, with their keys in lower case."""
    limits.check_count(sum(map(text.count, ",[{")), limits.JSON_VALUES, "values", source)
    try:
        return json.loads(text, strict=False, object_pairs_hook=make)
    except json.JSONDecodeError as error:
        raise ExactRiskError(
            f"{source}, line {error.lineno}, column {error.colno}: "
            f"the JSON is broken or cut off ({error.msg})."
        ) from None
    except ExactRiskError as error:
        raise ExactRiskError(f"{source}: {error}") from None
    except (RecursionError, ValueError):
        raise TooLarge(f"{source}: the JSON is nested too deeply, or holds too long a number.") from None


def holder_of(data: Any, key: str) -> dict[str, Any]:
    """The object that has `key`, at the top or inside a few wrappers such as {"map": ...}."""
    level = [data]
    for _ in range(4):
        for item in level:
            if isinstance(item, dict) and key in item:
                return item
        inner = [item.values() if isinstance(item, dict) else item for item in level]
        level = [v for items in inner if isinstance(items, list | type({}.values())) for v in items]
    raise ExactRiskError(f'there is no "{key}" list.')


def records(holder: dict[str, Any], key: str, item: str) -> list[dict[str, Any]]:
    """The objects under `key`. Converters from XML wrap them in {item: ...}, and unwrap a single one."""
    found = holder.get(key) or []
    if isinstance(found, dict):
        found = found.get(item, list(found.values()))
    if isinstance(found, dict):
        found = [found]
    if not isinstance(found, list) or not all(isinstance(record, dict) for record in found):
        raise ExactRiskError(f'"{key}" must be a list of objects, not {shown(found)}.')
    return found


def text_of(value: Any) -> str:
    """A name or an id that may have been written as a number."""
    if isinstance(value, list | dict):
        raise ExactRiskError(f"expected a name or a number, not {shown(value)}.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def ids(value: Any) -> list[str]:
    """Ids from a list, or from text with commas."""
    items = value if isinstance(value, list) else re.split(r"[,\s]+", text_of(value))
    return [key for item in items if (key := text_of(item))]
