"""`exactrisk lab`, and the explorer in the JupyterLab that it opens."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import exactrisk as er
from tests.browsing import browser as browser

pytestmark = pytest.mark.slow

TOUR = "1-tour.ipynb"
WAITING = """import os, time; from exactrisk.base.progress import working
with working("Waiting", 4) as task: task.done = 1; any(os.path.exists({!r}) or time.sleep(0.1) for _ in range(999))"""


def test_notebooks_are_copied_but_never_over_an_edit(cli, tmp_path):
    assert cli("lab", tmp_path, "--copy-only")[0] == 0
    assert len(list(tmp_path.glob("*.ipynb"))) >= 8
    (tmp_path / TOUR).write_text("mine")
    (tmp_path / "2-classic.ipynb").unlink()
    _, out, _ = cli("lab", tmp_path, "--copy-only")
    assert (tmp_path / TOUR).read_text() == "mine"
    assert "1 newly copied" in out
    assert f"Kept your {TOUR}" in out


def test_a_missing_extra_is_refused_before_anything_is_copied(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    status, _, err = cli("lab", tmp_path / "work")
    assert (status, (tmp_path / "work").exists()) == (2, False)
    assert ".[lab]" in err


@pytest.fixture
def lab(tmp_path):
    """The address of a JupyterLab on loopback, with settings of its own."""
    settings = tmp_path / "settings"
    settings.mkdir()
    (settings / "jupyter_server_config.py").write_text(
        "c.ServerApp.ip = '127.0.0.1'\n"
        "c.LabApp.news_url = None\n"
        "c.LabApp.extension_manager = 'readonly'\n"
        "c.LabApp.check_for_updates_class = 'jupyterlab.NeverCheckForUpdate'\n"
    )
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    command = [sys.executable, "-m", "exactrisk", "lab", tmp_path / "work", "--no-browser", "--allow-root"]
    with (tmp_path / "log").open("w") as log:
        server = subprocess.Popen(
            command,
            env=os.environ | dict.fromkeys(folders, str(settings)),
            stdout=log,
            stderr=subprocess.PIPE,
            text=True,
        )
    try:
        yield next(
            found[0] for line in server.stderr if (found := re.search(r"http://127\S+token=\w+", line))
        )
    finally:
        server.terminate()
        server.communicate(timeout=60)


def test_moving_a_control_in_jupyterlab_changes_the_answer(browser, lab, tmp_path):
    page = browser.new_page(viewport={"width": 1400, "height": 1000})
    page.set_default_timeout(120_000)
    expect.set_options(timeout=120_000)
    page.goto(lab)
    expect(page.get_by_role("heading", name="A ten-minute tour")).to_be_visible()
    expect(page.get_by_text(re.compile(r"\| Idle$"))).to_be_visible()
    page.locator(".jp-CodeCell .cm-content").first.fill("import exactrisk as er; er.explore()")
    page.keyboard.press("Control+Enter")
    panel = page.locator(".exactrisk-explorer")
    expect(panel.get_by_role("status")).to_contain_text(f"{er.battle(10, 10).win:.2%}")

    panel.locator(".exactrisk-attacker .noUi-handle").press("ArrowRight")
    expect(panel.get_by_role("status")).to_contain_text(f"{er.battle(11, 10).win:.2%}")
    panel.get_by_label("Rules").select_option("risiko")
    expect(panel.get_by_role("status")).to_contain_text(f"{er.battle(11, 10, 'risiko').win:.2%}")
    expect(panel.locator("img")).to_be_visible()
    panel.get_by_label("infantry").first.fill("250")
    expect(panel).to_contain_text("250 infantry against 10")  # without Enter
    panel.get_by_label("Changes").fill("ties=attacker")
    expect(panel.get_by_role("status")).to_be_hidden()
    expect(panel.get_by_text("Finish typing")).to_be_visible()
    panel.get_by_label("Changes").fill("")
    expect(panel.get_by_role("status")).to_be_visible()

    panel.get_by_text("Board and whole games").click()
    panel.get_by_label("Bots").select_option("greedy")
    panel.get_by_label("Games", exact=True).fill("100000")
    panel.get_by_role("button", name="Play games").click()
    expect(panel.locator("progress[value]:not([value='0.000'])")).to_be_visible()
    panel.get_by_role("button", name="Stop").click()
    expect(panel.get_by_role("status")).to_contain_text("until you stopped them")
    panel.get_by_label("Players").select_option("3")
    expect(panel.get_by_role("status")).to_contain_text("No games have been played")
    expect(page.locator(".jp-CodeCell").first.locator(".jp-OutputArea-child")).to_have_count(1)

    panel.get_by_role("button", name="Watch a game").click()
    expect(panel.get_by_text(re.compile("move 0 of"))).to_be_visible()
    busy, flag = page.locator(".jp-CodeCell").nth(1), tmp_path / "free"
    busy.locator(".cm-content").fill(WAITING.format(str(flag)))
    page.keyboard.press("Control+Enter")
    expect(busy.locator("progress[value='0.250']")).to_be_visible()
    panel.get_by_role("button", name="Next move").click()
    page.keyboard.press("ArrowRight")
    expect(panel.get_by_text(re.compile("move 2 of"))).to_be_visible()
    panel.get_by_text("Battle", exact=True).click()
    panel.get_by_label("infantry").first.fill("25")
    expect(panel.get_by_text("250 infantry against 10")).to_be_hidden(timeout=200)
    flag.touch()
    expect(panel.get_by_text("25 infantry against 10")).to_be_visible()
