"""Random numbers, which are the same on every machine."""

from __future__ import annotations

import numpy as np

from exactrisk.play.compiled.kernels import kernel
from exactrisk.play.compiled.layout import Stream

_STEP, _MIX, _REMIX = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


@kernel
def uniform(stream: Stream) -> float:
    """The next number from 0 up to 1 of a stream, by SplitMix64 (Steele, Lea and Flood 2014)."""
    z = stream.state + _STEP
    stream.state = z
    z = (z ^ (z >> np.uint64(30))) * _MIX
    z = (z ^ (z >> np.uint64(27))) * _REMIX
    return float(np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(11))) * 2.0**-53


@kernel
def below(stream: Stream, count: int) -> int:
    """One of 0 to `count - 1`, each as likely."""
    return int(uniform(stream) * count)
