"""The whole games that sampled measures are read from. Nothing heavy loads until one is played."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from exactrisk.base.display import cell_text
from exactrisk.base.estimate import Estimate
from exactrisk.rules.model import Rules

if TYPE_CHECKING:
    from exactrisk.boards.loading import BoardLike
    from exactrisk.fairness.whole_games.games import Games
    from exactrisk.play.bots.roster import Bot
    from exactrisk.play.sampling.run import Run


@dataclass
class Sampler:
    """Plays each set of rules on the same board, with the same bots, deals and seeds."""

    board: BoardLike | None = None
    players: int | Sequence[str] | None = None
    games: int | None = None
    bots: Bot | Sequence[Bot] | None = None
    seed: int = 1
    workers: int | None = None
    _played: dict[Rules, Games] = field(default_factory=dict)

    @property
    def asked_for(self) -> bool:
        """Whether the caller said anything about whole games."""
        return any(each is not None for each in (self.board, self.players, self.games, self.bots))

    def board_for(self, rules: Rules) -> BoardLike:
        """With no board, a variant is played on that of the game that it came from."""
        from exactrisk.boards.loading import SHIPPED

        own = rules.turn.origin if rules.turn.origin in SHIPPED else "classic"
        return own if self.board is None else self.board

    def run(self, rules: Rules) -> Run:
        """The games of one variant."""
        from exactrisk.play.sampling.run import MAX_ROUNDS, Run
        from exactrisk.play.training.fitting import trained

        board, bots = self.board_for(rules), "planner" if self.bots is None else self.bots
        return trained(Run.of(board, rules, self.players, bots, self.seed, MAX_ROUNDS), self.workers)

    def played(self, rules: Rules) -> Games:
        """All its games, which every measure shares."""
        from exactrisk.fairness.whole_games.games import Games

        if rules not in self._played:
            self._played[rules] = Games.enough(self.run(rules), self.games, workers=self.workers)
        return self._played[rules]

    def about(self) -> dict[str, Any]:
        """The assumptions of the games that were played."""
        told = [
            games.run.about() | {"players": len(games.run.bots), "games": f"{games.count:,}"}
            for games in self._played.values()
        ]
        keys = ("board", "players", "bots", "games", "ties between territories")
        stated = {key: [str(each[key]) for each in told if key in each] for key in keys}
        merged = {key: "; ".join(dict.fromkeys(values)) for key, values in stated.items() if values}
        return merged | {"seed": self.seed, "sampled": True, "exact": False}

    def notes(self) -> list[str]:
        """What a reader of sampled figures must know."""
        notes = [
            "Figures with a range beside them are sampled from whole games, and the range is a 95% interval. "
            "They describe these bots, and people or other bots may play differently."
        ]
        for variant, games in self._played.items():
            if games.unfinished:
                notes.append(
                    f"Under {variant.label}, {cell_text(games.unfinished, True)} of the games had not ended after "
                    f"{games.run.max_rounds} rounds. Shares of the wins leave them out, and lengths count them as "
                    "that long."
                )
        of_matches = (note for games in self._played.values() for note in games.run.match.notes)
        return [*notes, *dict.fromkeys(of_matches)]


def interval(value: Any) -> tuple[Any, Any]:
    """The ends of a sampled figure's interval. Any other value is its own two ends."""
    return (value.low, value.high) if isinstance(value, Estimate) else (value, value)
