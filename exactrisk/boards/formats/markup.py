"""XML and JSON, read safely: no entities, bounded size and depth, and the line of any error."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.boards import limits
from exactrisk.boards.formats.coercion import merged
from exactrisk.boards.formats.refusals import located, relocated
from exactrisk.boards.formats.words import TABLES, meaning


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
        cause = "XML entities are not read, nor declared attributes."
        raise located((source, builder.expat.CurrentLineNumber), cause, "Remove the DOCTYPE.") from None
    except ParseError as error:
        cause = str(error).partition(": line")[0]
        raise located((source, error.position[0]), f"the XML is broken or cut off ({cause}).") from None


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
        raise relocated(error, (source, None)) from None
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


def xml_tree(element: Element) -> Any:
    """An element's attributes and children as an object; but one that only wraps its like is a list."""
    own = {key.rpartition("}")[2]: value for key, value in element.attrib.items() if key != " line"}
    children: dict[str, list[Any]] = {}
    for child in element:  # an attribute of the same name is one more of them
        children.setdefault(child.tag, [own[child.tag]] if child.tag in own else []).append(xml_tree(child))
    text = (element.text or "").strip()
    if not children:
        return own | ({"name": text} if text and "name" not in own else {}) if own else text
    if len(children) == 1 and not own and meaning(element.tag) in TABLES:
        tag, items = next(iter(children.items()))
        if len(items) > 1 or meaning(tag) == meaning(element.tag):
            return items
    return own | {
        tag: items if len(items) > 1 or (_is_record(items[0]) and meaning(tag) in TABLES) else items[0]
        for tag, items in children.items()
    }


def _is_record(value: Any) -> bool:
    return isinstance(value, dict) and any(meaning(key) in ("name", "id", "from") for key in value)
