"""`python -m analysis.papers [GAME ...]` writes each paper again, as Typst source and PDF."""

import argparse
import shutil

from analysis.papers.catalogue import FOLDER, PAPERS, write
from analysis.studies.common import RESULTS
from analysis.studies.samples import SAMPLES

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m analysis.papers", description="Write the papers again.")
    parser.add_argument(
        "games", nargs="*", metavar="GAME", help=f"any of {', '.join(PAPERS)}; all by default"
    )
    parser.add_argument("--replay", action="store_true", help="play every paper's games again")
    asked = parser.parse_args()
    if strange := set(asked.games) - set(PAPERS):
        parser.error(f"There is no paper on {', '.join(sorted(strange))}. Choose from: {', '.join(PAPERS)}.")
    if asked.replay:
        if asked.games:
            parser.error("The papers share experiments, so --replay is for all of them. Name no game.")
        shutil.rmtree(RESULTS)
        for experiment, *arguments in SAMPLES:
            experiment(*arguments)
    for game in asked.games or PAPERS:
        print(f"Wrote {game}.pdf, with {len(write(game, FOLDER).claims)} claims.")
