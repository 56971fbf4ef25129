"""Moves, cards and results in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from exactrisk.base.display import in_words
from exactrisk.play.cards import SYMBOLS
from exactrisk.play.match import Match
from exactrisk.play.moves import NOWHERE, Action, Ending, Move, Outcome, Phase
from exactrisk.play.plain import holdings, income
from exactrisk.play.position import Position

_ENDS = {
    Phase.CASH: "keeps its cards",
    Phase.PLACE: "places no more",
    Phase.ATTACK: "ends its attacks",
    Phase.MARCH: "ends its moves",
    Phase.FORTIFY: "ends its turn",
}
_SETUPS = {
    "board": "as the board gives it",
    "deal": "a random deal",
    "draft": "a draft",
    "position": "the position given",
}
_PICKS = {Phase.CAPITAL: "makes {} its capital", Phase.REFUGE: "flees to {}"}


def card_name(match: Match, card: int) -> str:
    """A card, by what it shows."""
    return f"{match.names[card]} ({SYMBOLS[card % 3]})" if card < len(match.names) else "wild"


def move_text(match: Match, phase: Phase, move: Move) -> str:
    """What a seat does, as the rest of a sentence that starts with its name."""
    if move.action == Action.BUY:
        return f"buys {match.powers[move.kind].name}"
    source, target = (match.names[t] if t != NOWHERE else "" for t in (move.source, move.target))
    units = match.army(move.units) if move.units else ""
    where = target + (source and f" from {source}")
    stop = f", until {move.stop_at} or fewer attackers are left" if move.stop_at else ""
    return {
        Action.END: _ENDS.get(phase, "does no more"),
        Action.PICK: _PICKS.get(phase, "picks {}").format(target),
        Action.CASH: f"cashes {', '.join(card_name(match, card) for card in move.cards)}"
        + (f" for {match.kinds[move.kind]}" if move.kind else ""),
        Action.PLACE: f"places {units} on {target}",
        Action.ROLL: f"rolls one round{f' with {units}' if units else ''} against {where}",
        Action.FIGHT: f"attacks {where}{stop}",
        Action.OCCUPY: f"moves {units} into {where}",
        Action.MARCH: f"marches {units} to {where}",
        Action.RETREAT: f"retreats from {target}",
        Action.RECRUIT: "recruits",
        Action.FORTIFY: f"fortifies {target} with {units} from {source}",
        Action.DRAW: "draws a card",
    }[move.action]


def result_text(match: Match, move: Move, result: Outcome) -> str:
    """What chance made of a move."""
    if isinstance(result, Ending):
        ours, theirs = match.army(result.attackers), match.army(result.defenders)
        cards = " (card {} against card {})".format(*(n + 1 for n in result.cards)) if result.cards else ""
        return (f"wins with {ours}" if result.won else f"{ours} left against {theirs}") + cards
    if result is None:
        return ""
    return card_name(match, result) if move.action == Action.DRAW else str(match.army(match.plain(result)))


def pay_text(match: Match, now: Position, move: Move) -> str:
    """What a set of cards pays, if that is the move that is about to be made."""
    if move.action != Action.CASH:
        return ""
    said = f"the set pays {match.army(match.plain(income.payouts(match, now, move.cards)[move.kind], move.kind))}"
    bonus, target = holdings.terms(match, now).turn.territory_bonus, income.bonus_target(match, now, move)
    return f"{said}, and {bonus} more on {match.names[target]}" if bonus and target != NOWHERE else said


def fates(match: Match, now: Position, living: Sequence[int]) -> Iterator[str]:
    """Which of the seats that were `living` are out, and who has won."""
    yield from (f"{match.seats[seat]} is put out" for seat in living if not now.is_alive(seat))
    if winners := [name for name, share in zip(match.seats, now.shares or (), strict=False) if share]:
        yield f"{in_words(winners)} {'win' if winners[1:] else 'wins'} the game"


def news(
    match: Match, now: Position, powers: Sequence[Sequence[str]], missions: Sequence[int]
) -> Iterator[str]:
    """The powers that have been won and lost, and the missions that have been paid, since the seats had these."""
    for seat, name in enumerate(match.seats):
        own = holdings.named(match, now, seat)
        yield from (f"{name} gains {each}" for each in own if each not in powers[seat])
        yield from (f"{name} loses {each}" for each in powers[seat] if each not in own)
        if missions[seat] != now.missions[seat]:
            yield f"{name} scores {match.missions[missions[seat]].pays} for its mission"


def _income(match: Match) -> str:
    scoring = match.board.scoring
    if match.recruits:
        return f"up to {match.max_rolls} recruiting rolls between moves"
    each = scoring.territories_per_unit
    parts = [f"1 for every {each} territories" if each > 1 else "1 for each territory"] if each else []
    if scoring.minimum_income:
        parts.append(f"at least {scoring.minimum_income}")
    if scoring.maximum_income is not None:
        parts.append(f"at most {match.base_income[-1]}")
    if match.bonuses:
        parts.append("plus the board's bonuses")
    return ", ".join(parts) or "none"


def assumptions(match: Match) -> dict[str, str]:
    """The board, the rules and the turn of a match, as results record them."""
    how = _SETUPS[match.opening.setup]
    turn = {key.casefold().replace(" ", "_"): text for key, text in match.rules._game_readings().items()}
    if match.rules._players and (tables := match.rules._for_players(0).strategy.readings().get("When")):
        turn["when"] = tables  # with those that the number of players has settled
    about = {"board": match.board.label, "rules": match.rules.label, "setup": how, "income": _income(match)}
    if match.play == "strongest":
        turn["play"] = "in a battle each side uses its strongest units, and gives up its least valuable"
    if match.uses_up_cards:
        turn["showdown_cards"] = (
            "both sides pick from the cards that they have left, to win the battle in hand"
        )
    return about | turn
