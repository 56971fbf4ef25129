"""What a reader or a spreadsheet sees in each format."""

import csv
import re
import zipfile
from html.parser import HTMLParser

import openpyxl
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

import exactrisk as er
from exactrisk.output import typesetting
from exactrisk.output.formats import pdf
from tests.output.export_samples import ABOUT, NAMES, edges, findings, grid

PAGE_TAGS = {"html", "meta", "style", "title", "div", "h1", "h2", "p", "ul", "li"}
PAGE_TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "img"}


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def seen(source, path):
    """The text that a reader of the export sees."""
    er.export(source, path)
    if path.suffix == ".pdf":
        return "\n".join(page.extract_text() for page in PdfReader(path).pages)
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".tex":
        return text.replace(r"\textless{}", "<").replace(r"\textgreater{}", ">").replace(r"\%", "%")
    if path.suffix == ".md":
        text = MarkdownIt().enable(["table", "strikethrough"]).render(text)
    page = Parsed(re.sub(r"(?s)<style>.*</style>", "", text))
    assert page.tags <= PAGE_TAGS
    return "\n".join(page.texts)


@pytest.mark.parametrize("extension", ["md", "tex", "html", "pdf"])
def test_pages_state_their_assumptions_and_never_round_to_certainty(tmp_path, extension):
    text = seen(edges(), tmp_path / f"t.{extension}")
    assert (text.count("<0.1"), text.count(">99.9")) == (2, 2)
    assert all(ABOUT[key] in text for key in ("rules", "play", "count"))
    tidy = pd.DataFrame({"win": edges().to_numpy().ravel(), "odds": edges().to_numpy().ravel()})
    text = seen(tidy, tmp_path / f"t.{extension}")
    assert (text.count("<0.01%"), text.count(">99.99%"), text.count(">0.999")) == (2, 2, 2)


@pytest.mark.parametrize("extension", ["md", "html", "pdf"])
def test_names_stay_text(tmp_path, extension):
    text = seen(findings(NAMES), tmp_path / f"t.{extension}")
    assert [name for name in NAMES if text.count(name) < 2] == []  # in the table and in the notes
    table = grid(len(NAMES), 1).set_axis(pd.Index(NAMES, name="attackers"))
    text = seen(table, tmp_path / f"t.{extension}")
    assert [name for name in NAMES if name not in text] == []


def test_names_bring_no_command_into_latex(tmp_path):
    def commands(names):
        er.export(findings(names), tmp_path / "t.tex")
        return set(re.findall(r"\\([a-z]+)", (tmp_path / "t.tex").read_text(encoding="utf-8")))

    assert all(name.startswith("text") for name in commands(NAMES) - commands(["a", "b"]) | {"text"})
    commands(NAMES)
    body = (tmp_path / "t.tex").read_text(encoding="utf-8").split("\n", 1)[1]
    assert not re.search(r"(?<!\\)[%#$_^~]", body)


def test_a_wide_latex_grid_is_cut_into_parts_that_lose_no_cell(tmp_path):
    er.export(grid(45, 20), tmp_path / "t.tex")
    text = (tmp_path / "t.tex").read_text()
    assert text.count(r"\begin{longtable}") > 1
    assert text.count(r"\%") == 45 * 20


def test_no_csv_cell_is_a_formula(tmp_path):
    er.export(findings(NAMES).to_frame().rename(columns={"held": "=held"}), tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(encoding="utf-8", newline="") as file:
        risky = {cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))}
    assert risky and all(re.fullmatch(r"-[\d./]+", cell) for cell in risky)


def test_no_xlsx_cell_is_a_formula_a_link_or_markup(tmp_path):
    names = [*NAMES, "{=1+1}", "https://example.org", "<r><t>x</t></r>"]
    er.export(findings(names), tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx")["Table"]
    assert [(cell.value.strip(), cell.data_type) for cell in sheet["A"][1:]] == [
        (name, "s") for name in names
    ]
    with zipfile.ZipFile(tmp_path / "t.xlsx") as book:
        assert not any(re.search(b"<f[ >]|<hyperlink", book.read(name)) for name in book.namelist())


def test_an_xlsx_grid_has_numbers_colours_frozen_headers_and_fractions_as_text(tmp_path):
    er.export(grid(), tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(tmp_path / "t.xlsx")
    odds = book["Odds"]
    assert (odds["B2"].value, odds.freeze_panes) == (5 / 12, "B2")
    (scale,) = odds.conditional_formatting
    assert (str(scale.sqref), scale.rules[0].type) == ("B2:D5", "colorScale")
    assert (book["Fractions"]["B2"].value, book["Fractions"]["B2"].number_format) == ("5/12", "@")
    assert dict(book["About"].values).items() >= ABOUT.items()


def test_xlsx_never_rounds_to_certainty(tmp_path):
    er.export(edges(), tmp_path / "t.xlsx")
    for low, high in openpyxl.load_workbook(tmp_path / "t.xlsx")["Odds"]["B2:C3"]:
        below, above = map(float, re.findall(r"\[[<>]=?([\d.]+)\]", low.number_format))
        assert 0 < low.value < below < above <= high.value < 1
        assert low.number_format == high.number_format


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(1, 1), (50, 50), (3, 30), (50, 2)])
def test_the_odds_card_is_one_page_with_every_cell(tmp_path, shape):
    er.export(grid(*shape), tmp_path / "card.pdf")
    (page,) = PdfReader(tmp_path / "card.pdf").pages
    text = page.extract_text().split("Defenders")[1]
    assert len(re.findall(r"[<>]?[\d.]+", text)) == shape[0] * shape[1] + sum(shape)


@pytest.mark.parametrize(("less", "line_before"), [(0, "50.0"), (er.Exact(1, 10**30), "75.0")])
def test_the_odds_card_counts_an_even_chance_as_breaking_even(tmp_path, monkeypatch, less, line_before):
    odds, sources = grid(3, 1), []
    odds.iloc[:, 0] = [er.Exact(1, 4), er.Exact(1, 2) - less, er.Exact(3, 4)]
    monkeypatch.setattr(pdf, "compile_pdf", lambda source: sources.append(source) or b"")
    er.export(odds, tmp_path / "card.pdf")
    assert re.findall(r'top: 1.3pt \+ black\), "([\d.]+)"', sources[0]) == [line_before]


def test_typst_reads_only_the_files_that_it_is_given(tmp_path):
    (tmp_path / "a.pdf").write_bytes(typesetting.compile_pdf('#read("data/a.txt")', {"data/a.txt": b"given"}))
    assert PdfReader(tmp_path / "a.pdf").pages[0].extract_text() == "given"
    assert PdfReader(tmp_path / "a.pdf").metadata.creation_date is None
    with pytest.raises(er.ExactRiskError, match="Typst could not"):
        typesetting.compile_pdf('#read("other.txt")')


def test_latex_keeps_doubled_marks_apart():
    from exactrisk.output.formats.latex import escape

    assert escape("a--b---c''d,,e") == "a-{}-b-{}-{}-c'{}'d,{},e"
