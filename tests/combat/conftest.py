from contextlib import contextmanager

import pytest

from exactrisk.base import limits
from exactrisk.combat import cells


@pytest.fixture(scope="session")
def compiled():
    """A context in which even the smallest float job goes to the compiled loops."""

    @contextmanager
    def always():
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(limits, "COMPILED_FROM_SECONDS", -1.0)
            patch.setattr(cells, "_COMPILED_FROM_CELLS", 0)
            yield

    return always
