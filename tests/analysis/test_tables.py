import pytest

from analysis.tables.catalogue import FOLDER, write_tables


def tables(folder):
    return {path.relative_to(folder): path.read_text(encoding="utf-8") for path in folder.rglob("*.csv")}


@pytest.mark.slow
def test_the_stored_tables_are_not_stale(tmp_path):
    write_tables(tmp_path)
    fresh, stored = tables(tmp_path), tables(FOLDER)
    assert len({path.parent for path in fresh}) == 5
    stale = [str(path) for path in fresh | stored if fresh.get(path) != stored.get(path)]
    assert stale == [], "run `python -m analysis.tables`"
