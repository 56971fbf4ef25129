"""Run the benchmarks, or those named, and print a Markdown table: `python -m analysis.benchmarks [TOPIC ...]`."""

from __future__ import annotations

import gc
import sys
from importlib import import_module

from exactrisk.base.errors import ExactRiskError, unknown

TOPICS = (
    "battles",
    "peers",
    "mechanics",
    "games",
    "bots",
    "challenges",
    "strategy",
    "own_bots",
    "solving",
    "balance",
    "judge",
    "start_up",
    "boards",
    "sweeps",
    "explorer",
    "report",
    "sizes",
)


def main(topics: list[str]) -> int:
    """The status is 1 if a goal was missed."""
    for topic in topics:
        if topic not in TOPICS:
            raise unknown("topic", topic, TOPICS)
    missed = False
    print("| Job | Measured | Goal |\n|---|---|---|")
    for topic in topics or TOPICS:
        # A full collection walks all that earlier topics left behind, and would be charged to one large job.
        gc.collect()
        gc.freeze()
        for row in import_module(f"analysis.benchmarks.{topic}").measure():
            verdict = {True: ", met", False: ", **missed**", None: ""}[row.met]
            print(f"| {row.job} | {row.measured} | {row.goal}{verdict} |", flush=True)
            missed |= row.met is False
    return int(missed)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except ExactRiskError as error:
        sys.exit(str(error))
