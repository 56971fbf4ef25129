"""Other people's figures, each to its printed digits. They are transcriptions, from these sources:

- Osborne 2003, Markov chains for the RISK board game revisited, Mathematics Magazine 76(2), second-hand
- github.com/sipolac/risk, whose rounds equal Osborne's table 2
- github.com/ZeTornio/Risiko
- boardgames.stackexchange.com/questions/5840
- The blog post "Risk Legacy: Odds with Various Modifiers", from a copy without its address
- R. Hamilton 2013, infiniplix.ca/misc/swrd
- The README of github.com/smgstudio/risk-dice. Its 0.8897331 for zombies holds only to 10⁻⁶: the chance is 0.8897333.
- The README of github.com/kalgynirae/Minerva
- The table in dicewars/ai/utils.py of github.com/SonyPony/Dicewars
- warzone.com/Forum/4098-very-bad-luck-?Offset=60
- The tests of github.com/ociaw/AlliesCalc. One fixes which unit each side loses first, and so is not best play.
"""

import csv
from fractions import Fraction
from pathlib import Path

import pytest

import exactrisk as er


def rows(name):
    with open(Path(__file__).with_name(name), newline="") as file:
        return list(csv.DictReader(file))


def defender_loses(attack, defence, rules):
    return {
        lost.total: chance for (_, lost), chance in er.single_round(attack, defence, rules).outcomes.items()
    }


def as_printed(value, printed):
    """`value` with as many decimals as `printed`, for comparing the two."""
    return f"{float(value):.{len(printed.partition('.')[2])}f}"


def test_osborne_2003_table_3():
    table = er.win_table(10, 10)
    for row in rows("osborne2003_win.csv"):
        assert (
            as_printed(table.loc[int(row["attackers"]), int(row["defenders"])], row["p_win"]) == row["p_win"]
        )


@pytest.mark.parametrize("row", rows("osborne2003_losses.csv"), ids=lambda row: row["quantity"])
def test_osborne_2003_losses(row):
    solved = er.battle(row["attackers"], row["defenders"])
    statistic, side, _ = row["quantity"].split("_")
    losses = solved.attacker_losses if side == "att" else solved.defender_losses
    assert as_printed(getattr(losses, statistic), row["value"]) == row["value"]


def test_round_fractions_from_github_sipolac_risk():
    for row in rows("classic_round_fractions.csv"):
        chances = defender_loses(row["att_dice"], row["def_dice"], "classic")
        assert chances[int(row["def_loses"])] == Fraction(int(row["count"]), int(row["total"]))


def test_three_defence_dice_from_github_zetornio_risiko():
    for row in rows("three_defender_dice.csv"):
        throws = 6 ** (int(row["att_dice"]) + int(row["def_dice"]))
        assert defender_loses(row["att_dice"], row["def_dice"], "risiko")[
            int(row["def_loses"])
        ] * throws == int(row["count"])


def test_the_2008_bonus_die_from_boardgames_stackexchange_question_5840():
    for row in rows("revised2008_bonus_die.csv"):
        chances = defender_loses(3, row["def_dice_kept"], er.load_rules("classic", "defender-bonus-die"))
        assert chances[int(row["def_loses"])] == Fraction(int(row["count"]), int(row["total"]))


LEGACY_OPTIONS = {
    (0, 0): [],
    (1, 0): ["bunker"],
    (-1, 0): ["ammo-shortage"],
    (1, 1): ["fortified"],
    (0, 1): ["fortified", "ammo-shortage"],
}


@pytest.mark.parametrize(
    "row", rows("legacy_modifiers_3v2.csv"), ids=lambda row: f"{row['def_high_mod']},{row['def_low_mod']}"
)
def test_the_blog_post_risk_legacy_odds_with_various_modifiers(row):
    modifiers = int(row["def_high_mod"]), int(row["def_low_mod"])
    steps = [{"do": "add", "amount": amount, "ranks": [rank]} for rank, amount in enumerate(modifiers, 1)]
    printed = {wins: Fraction(int(row[f"att_wins{wins}"]), int(row["total"])) for wins in range(3)}
    assert defender_loses(3, 2, er.load_rules("legacy", defender_steps=steps)) == printed
    if modifiers in LEGACY_OPTIONS:
        assert defender_loses(3, 2, er.load_rules("legacy", *LEGACY_OPTIONS[modifiers])) == printed


@pytest.mark.parametrize("row", rows("starwars_ot_ships.csv"))
def test_hamilton_2013_star_wars_ships(row):
    ships = {ship: int(row[f"{ship.replace('-', '_')}s"]) for ship in ("bomber", "capital-ship", "fighter")}
    options = [ship if count == 1 else f"two-{ship}s" for ship, count in ships.items() if count]
    for kills, chance in defender_loses(
        3, row["def_dice"], er.load_rules("star-wars-trilogy", *options)
    ).items():
        assert as_printed(100 * chance, row[f"kill{kills}_pct"]) == row[f"kill{kills}_pct"]


@pytest.mark.parametrize("row", rows("smg_examples.csv"), ids=lambda row: f"{row['quantity']}-{row['mode']}")
def test_the_readme_of_github_smgstudio_risk_dice(row):
    options = {
        "balanced_blitz": "balanced-blitz",
        "defender_zombie": "zombie-defenders",
        "defender_capital": "capital",
    }
    rules = er.load_rules(
        "global-domination", *(options[row[k]] for k in ("mode", "augment") if row[k] in options)
    )
    armies = row["attackers"], row["defenders"], rules
    if row["quantity"] == "min_attackers":
        assert er.armies_needed(row["defenders"], row["arg"], rules) == int(row["value"])
    elif row["quantity"] == "p_win":  # its maker summed this one in lower precision
        assert er.battle(*armies).win == pytest.approx(float(row["value"]), abs=1e-6)
    elif row["quantity"] == "round_att_loses":
        assert as_printed(defender_loses(*armies)[2 - int(row["arg"])], row["value"]) == row["value"]
    else:
        assert as_printed(er.battle(*armies).attacker_losses[int(row["arg"])], row["value"]) == row["value"]


@pytest.mark.parametrize("row", rows("minerva_stop_rules.csv"))
def test_the_readme_of_github_kalgynirae_minerva(row):
    win = er.battle(
        row["attackers"], row["defenders"], stop_at=int(row["retreat_at"]), goal=int(row["goal"])
    ).win
    assert as_printed(100 * win, row["success_pct"]) == row["success_pct"]


def test_tan_1997_is_wrong_about_three_dice_against_two():
    ours = sorted(round(float(chance), 3) for chance in defender_loses(3, 2, "classic").values())
    assert ours == [0.293, 0.336, 0.372] != sorted([0.237, 0.504, 0.259])


@pytest.mark.parametrize(("defenders", "in_print", "chance"), [(7, 10, "0.79983"), (9, 12, "0.78988")])
def test_a_much_copied_list_rounds_before_it_compares(defenders, in_print, chance):
    assert f"{er.battle(in_print, defenders).win:.5f}" == chance
    assert er.armies_needed(defenders, 0.8) == in_print + 1


def test_dice_wars_sums_from_github_sonypony_dicewars():
    table = er.win_table(8, 8, "dice-wars")
    for row in rows("dice_wars_sums.csv"):
        assert as_printed(table.loc[int(row["att_dice"]), int(row["def_dice"])], row["p_win"]) == row["p_win"]


def test_warzone_captures_from_its_forum():
    for row in rows("warzone_capture.csv"):
        rules = er.load_rules("warzone", luck=float(row["luck"]), rounding=row["rounding"])
        win = er.battle(row["attackers"], row["defenders"], rules).win
        assert as_printed(100 * win, row["win_pct"]) == row["win_pct"]


def test_hit_rolls_from_github_ociaw_alliescalc():
    plays = {("", ""): "optimal", ("bomber", "tank"): ("weakest", "strongest")}
    for row in rows("hit_rolls.csv"):
        play = plays[row["att_loses_first"], row["def_loses_first"]]
        solved = er.battle(row["attackers"], row["defenders"], "hit-rolls", play=play)
        held = sum(chance for (_, defenders), chance in solved.outcomes.items() if defenders)
        printed = [Fraction(row[key]) for key in ("att_wins", "def_wins", "both_die")]
        assert [solved.win, held, solved.both_die] == printed
