"""XML, JSON, YAML and data in scripts, read safely: no entities or code, bounded size, and each error's line."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from exactrisk.base.errors import ExactRiskError, TooLarge, shown
from exactrisk.base.files import MAX_TOML_NESTING, check_nesting
from exactrisk.boards import limits
from exactrisk.boards.formats.coercion import merged, text_of
from exactrisk.boards.formats.refusals import Where, located, locating, relocated
from exactrisk.boards.formats.words import TABLES, meaning

ASSIGNMENT = re.compile(
    r"^(?!(?:export default|module\.exports ?=) ?\{[\w\s,]*+\})"  # which only names what is above
    r"(?:export default |(?:export )?(?:var |let |const )?([\w.$]{1,80})(?::[^=\n]{1,80})? ?= ?)"
    r"""(?=[{\[]|\([\s(\[]*+["']|\(\s*+[(\[]\d)""",
    re.M,
)
_TOKEN = re.compile(
    r"""("(?:[^"\\\n]|\\.)*+"?)|'((?:[^'\\\n]|\\.)*+)'?|(//.*|\#.*|/\*(?s:.*?)(?:\*/|\Z))|([^\W\d][\w$]*+|\d++(?=\s*+:))"""
)
_CONSTANTS = {"true": "true", "false": "false", "null": "null", "none": "null", "undefined": "null"}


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


def json_tree(text: str, source: str, unread: dict[str, Any]) -> Any:
    """JSON, or data written out in JavaScript or Python. The code around such data goes in `unread`."""
    try:
        tree = parse_json(text, source, _object)
    except TooLarge:
        raise
    except ExactRiskError as error:
        tree = _in_script(text, source, unread, error)
    check_nesting(tree, source)
    return tree


def _object(items: list[tuple[str, Any]]) -> dict[str, Any]:
    return merged((key, _unpacked(value)) for key, value in items)


def _unpacked(value: Any) -> Any:
    """Some programs save each record as JSON inside a string."""
    if isinstance(value, str) and value.lstrip().startswith(('{"', '["', '[{"')):
        with suppress(json.JSONDecodeError):
            return json.loads(value, object_pairs_hook=_object)
    return list(map(_unpacked, value)) if isinstance(value, list) else value


def _in_script(text: str, source: str, unread: dict[str, Any], not_json: ExactRiskError) -> Any:
    """Each assigned list or object, which may have comments, single quotes and last commas.

    JSON5 parsers refuse `#` comments, numbers as keys, bare words and Python's constants, and are far slower.
    """
    starts = [(found.start(), found.end(), found[1] or "map") for found in ASSIGNMENT.finditer(text)]
    tables, code = [], [_TOKEN.sub(_as_json, text[: starts[0][0]])] if starts else []
    for (_, start, name), (end, *_) in pairwise([*(starts or [(0, 0, "map")]), (len(text), 0, "")]):
        try:
            table, rest = _literal(text[start:end])
        except ExactRiskError as error:
            raise relocated(error, (source, None)) from None
        except ValueError as error:
            if not starts:
                raise not_json from None
            raise located(
                (source, text.count("\n", 0, start) + 1),
                f"`{name}` {error}.",
                "No code is run, so write the whole map with only [lists], {objects}, names and numbers.",
            ) from None
        tables.append((name.rpartition(".")[2], table))
        code.append(rest.strip("; \n"))
    with locating((source, None)):
        tree = merged(tables)
    if not starts and any(code):
        raise not_json
    unread["the code"] = re.split(r'["\n]|--', "\n".join(code))
    return tree if starts else tree["map"]


def _literal(text: str) -> tuple[Any, str]:
    """The data that a text starts with, and the code after it. A `ValueError` says what is wrong with it."""
    plain = re.sub(r",(?=\s*+[\]}])", "", _TOKEN.sub(_as_json, text)).strip()
    try:
        table, stop = json.JSONDecoder(object_pairs_hook=_object, strict=False).raw_decode(plain)
    except json.JSONDecodeError as error:
        near = plain[error.pos :].partition("\n")[0]
    except RecursionError:
        raise ValueError("is nested too deeply") from None
    else:
        return table, plain[stop:]
    # Python's tuples and sets are no JSON. Its own parser reads them, but takes far more memory.
    marks = _TOKEN.sub("", text)
    limits.check_count(len(marks), limits.PYTHON_MARKS, "marks and digits", "a table with tuples or sets")
    try:
        with warnings.catch_warnings(action="ignore"):  # such as those about a backslash in a name
            first, *rest = ast.parse(text.strip()).body or [ast.Pass()]
        if isinstance(first, ast.Expr):
            return _from_python(first.value), _TOKEN.sub(_as_json, "\n".join(map(ast.unparse, rest)))
    except (RecursionError, MemoryError):
        raise ValueError("is nested too deeply") from None
    except SyntaxError as error:
        if sum(map(marks.count, "([{")) > sum(map(marks.count, ")]}")):
            raise ValueError("is cut off, or has a bracket that is never closed") from None
        if near.startswith(("(", ",")):  # JSON stopped at a tuple or a set, which is not the fault
            near = (error.text or "")[max((error.offset or 1) - 1, 0) :].strip()
    raise ValueError(f"is not plain data, at {shown(near, 40)}")


def _from_python(node: ast.expr) -> Any:
    """As `ast.literal_eval`, which would lose a key that is written twice and the order of a set."""
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return [_from_python(item) for item in node.elts]
    if isinstance(node, ast.Dict) and all(node.keys):
        keys = [
            key.id if isinstance(key, ast.Name) else text_of(_from_python(key)) for key in node.keys if key
        ]
        return _object([*zip(keys, map(_from_python, node.values), strict=True)])
    with suppress(ValueError, TypeError):
        if isinstance(value := ast.literal_eval(node), str | int | float | None):
            return None if value is None else text_of(value)
    raise ValueError(f"has code in it, {shown(ast.unparse(node), 40)}")


def _as_json(token: re.Match[str]) -> str:
    text, single, comment, word = token.groups()
    if word:
        return _CONSTANTS.get(word.lower()) or (word if re.fullmatch(r"[eE]\d*", word) else json.dumps(word))
    return text or ("" if comment else json.dumps(single.replace("\\'", "'")))


def yaml_tree(text: str, source: str) -> Any:
    """YAML, built from the parser's events: every value stays text, so NO is a name and no tag builds anything."""
    import yaml

    stack: list[tuple[list[Any], str | None, int]] = [([], None, 0)]
    anchors: dict[str, tuple[Any, int]] = {}
    size = 0
    value: Any
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            where, anchor, before = (source, event.start_mark.line + 1), None, size
            if not re.fullmatch(r"!|tag:yaml.org,2002:[a-z]+", getattr(event, "tag", None) or "!"):
                raise located(where, f"YAML tags such as {shown(event.tag)} are not read.", "Remove it.")
            if isinstance(event, yaml.CollectionStartEvent):
                stack.append(([], event.anchor, size))
                limits.check_count(len(stack), MAX_TOML_NESTING, "levels of nesting", source)
                continue
            if isinstance(event, yaml.CollectionEndEvent):
                items, anchor, before = stack.pop()
                value = _mapping(items, where) if isinstance(event, yaml.MappingEndEvent) else items
            elif isinstance(event, yaml.ScalarEvent):
                value, anchor = None if event.value in ("", "~", "null") else event.value, event.anchor
                size += len(event.value) // 20
            elif isinstance(event, yaml.AliasEvent):
                if event.anchor not in anchors:
                    raise located(where, f"the alias {shown(event.anchor)} has no finished anchor.")
                value, repeated = anchors[event.anchor]
                size += repeated  # an alias counts as all that it stands for
            else:
                continue
            limits.check_count(size := size + 1, limits.YAML_VALUES, "values", source)
            if anchor:
                anchors[anchor] = value, size - before
            stack[-1][0].append(value)
    except yaml.YAMLError as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else 1
        cause = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise located((source, line), f"the YAML is broken or cut off ({cause}).") from None
    documents = [document for document in stack[0][0] if document]
    check_nesting(documents, source)
    return documents[0] if len(documents) == 1 else documents


def _mapping(items: list[Any], where: Where) -> dict[str, Any]:
    for key in items[::2]:
        if not isinstance(key, str):
            raise located(where, f"a key must be a name or a number, not {shown(key)}.")
    with locating(where):
        found = merged(zip(items[::2], items[1::2], strict=True))
    shared = found.pop("<<", None)
    for other in shared if isinstance(shared, list) else [shared]:
        found = (other if isinstance(other, dict) else {}) | found
    return found
