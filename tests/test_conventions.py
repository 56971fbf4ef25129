"""The conventions that every public function keeps, and the shape of the package."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import grimp
import networkx as nx
import pytest

from exactrisk.base.result import Findings, Result
from tests.outputs import CALLS, ask
from tests.test_public_api import MODULES

FUNCTIONS = {
    value: f"{module.__name__}.{name}"
    for module in map(import_module, MODULES)
    for name in module.__all__
    if inspect.isfunction(inspect.unwrap(value := getattr(module, name)))
}


@pytest.mark.parametrize("function", FUNCTIONS, ids=FUNCTIONS.get)
def test_a_docstring_describes_each_parameter_and_the_result_and_has_an_example(function):
    text = inspect.getdoc(function)
    described = text.partition("Parameters\n---")[2].partition("Returns\n---")[0]
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?m)^\S.*(?=\n )", described))))
    assert [name for name in inspect.signature(function).parameters if name not in named] == []
    assert "Returns\n---" in text
    assert ">>> " in text.partition("Examples\n---")[2]


@pytest.mark.slow
@pytest.mark.parametrize("call", [call for call in CALLS if not call.startswith("exactrisk ")])
def test_a_result_has_a_table_and_its_json_has_its_figures(call):
    result = ask(call)
    assert type(result) is not Findings, "declare its figures in a class of its own"
    if isinstance(result, Result):
        assert {len(row) for row in result.table.rows} <= {len(result.table.columns)}
        assert {*result.figures, "about", "rows"} <= set(result.to_dict())


def sources():
    root = Path(__file__).parents[1] / "exactrisk"
    return {path.relative_to(root): ast.parse(path.read_bytes()) for path in root.rglob("*.py")}


@pytest.mark.slow
def test_only_the_combat_system_asks_which_solver_the_rules_need():
    asking = [
        f"{path}:{node.lineno}"
        for path, tree in sources().items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and node.attr in ("showdown", "phased")
        if path.parts[0] not in ("rules", "dice", "combat")
    ]
    assert asking == [], "ask combat_for(rules)"


def test_no_modules_import_each_other_in_a_circle():
    imports = grimp.build_graph("exactrisk", cache_dir=None)
    graph = nx.DiGraph(
        {module: imports.find_modules_directly_imported_by(module) for module in imports.modules}
    )
    assert [sorted(group) for group in nx.strongly_connected_components(graph) if len(group) > 1] == []
