"""The conventions that every public function keeps, and the shape of the package."""

import inspect
import re
from importlib import import_module

import grimp
import networkx as nx
import pytest

from exactrisk.base.result import OldFindings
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


@pytest.mark.parametrize("call", [call for call in CALLS if not call.startswith("exactrisk ")])
def test_figures_are_typed_attributes(call):
    result = ask(call)
    declared = {
        name for kind in type(result).__mro__ for name in (*inspect.get_annotations(kind), *vars(kind))
    }
    figures = result.figures if isinstance(result, OldFindings) else {}
    assert type(result) is not OldFindings
    assert [name for name in figures if name.isidentifier() and name not in declared] == []


def test_no_modules_import_each_other_in_a_circle():
    imports = grimp.build_graph("exactrisk", cache_dir=None)
    graph = nx.DiGraph(
        {module: imports.find_modules_directly_imported_by(module) for module in imports.modules}
    )
    assert [sorted(group) for group in nx.strongly_connected_components(graph) if len(group) > 1] == []
