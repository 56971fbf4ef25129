"""`exactrisk ask` gives what Python gives."""

import json
import shlex

import pytest

import exactrisk as er
from exactrisk.cli import ask
from tests.outputs import ask as in_python


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("attrition --with defender-sees-roll", 'fairness.attrition("classic with defender-sees-roll")'),
        ("attrition risiko --sizes 2,3", 'fairness.attrition("risiko", sizes=(2, 3))'),
        ("fairness.break_even up_to=3 --on-territory", "fairness.break_even(up_to=3, on_territory=True)"),
        (
            "exchange-rate tank clone-wars --screen 0..1",
            'fairness.exchange_rate("tank", "clone-wars", screen=(0, 1))',
        ),
        (
            "thrones.siege --attackers=5 --defenders 3 --float",
            "thrones.siege(attackers=5, defenders=3, exact=False)",
        ),
        ("merchants 3 --no-deal-castles", "thrones.merchants(3, deal_castles=False)"),
        ("defend-together 3 '{blue = 1, grey = 2}'", 'clone_wars.defend_together(3, {"blue": 1, "grey": 2})'),
        (
            "overwhelm.recruits 1 --set face_6=5000",
            "overwhelm.recruits(1, overwhelm.Rules().adjusted(face_6=5000))",
        ),
        ("luck 5,3,4,0 --role defender", 'er.luck((5, 3, 4, 0), role="defender")'),
        ("battle 3 2 --stop_at 1 exact=false", "er.battle(3, 2, stop_at=1, exact=False)"),
        ("reinforcements Siam,China", 'classic.reinforcements(["Siam", "China"])'),
        (
            "compare classic risiko --measures '3 v 3'",
            'fairness.compare("classic", "risiko", measures="3 v 3")',
        ),
        (
            "forced-win --players black,blue --turns 1",
            'overwhelm.forced_win(overwhelm.position(players=["black", "blue"]), 1)',
        ),
    ],
)
def test_an_answer_is_pythons(cli, words, call):
    status, out, err = cli("ask", *shlex.split(words), "--json")
    assert status == 0, err
    assert json.loads(out) == json.loads(json.dumps(in_python(call).to_dict()))


def test_a_plain_answer_prints(cli):
    assert json.loads(cli("ask", "losses", 1600, "--won", "--json")[1])["answer"] == 200


def test_every_question_on_fairness_and_the_games_is_listed_and_described(cli):
    modules = [er.fairness, *(getattr(er.games, name) for name in er.games.__all__)]
    functions = {getattr(module, name) for module in modules for name in module.__all__ if name.islower()}
    assert functions - set(ask._questions().values()) == set()
    assert "thrones.siege" in cli("ask")[1]
    assert "--reinforcements" in cli("ask", "siege", "--help")[1]


def test_every_question_has_flags():
    for name, question in ask._questions().items():
        parameters = ask._parameters(question)
        assert [key for key, each in parameters.items() if isinstance(each.annotation, str)] == [], name
        assert set(ask._flags(name, parameters, [])) >= set(parameters) - {"exact"}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("atrition", "Did you mean 'attrition'"),
        ("readings", "clone-wars.readings, thrones.readings"),
        ("attrition --size 3", "--sizes"),
        ("attrition size=3", "Did you mean 'sizes'"),
        ("attrition --sizes 2 sizes=3", "two values"),
        ("attrition --sizes 1..99999999", "Give fewer"),
        ("attrition --sizes", "requires an argument"),
        ("attrition classic risiko", "no use for 'risiko'"),
        ("dominance cavalry", "needs --second"),
        ("starting-armies 4 --with castle", "has no rules"),
    ],
)
def test_a_slip_gets_one_message(cli, words, cause):
    status, out, err = cli("ask", *words.split())
    assert (status, out, cause in err) == (2, "", True), err
