"""The works that the papers cite, beyond those that any report cites."""

from exactrisk.output.papers.blocks import Reference

# Rules

HASBRO = Reference(
    "parker1993",
    ["Parker Brothers"],
    1993,
    "Risk: the world conquest game",
    "Instructions",
    "https://www.manualslib.com/manual/120382/Parker-Brothers-Risk-The-World-Conquest-Game-Games.html",
)
GUIDE = Reference(
    "guide",
    [],
    None,
    "Introduction to battles",
    "An unsigned players' guide to Risk",
    "http://www.geocities.ws/moavland/attacking.html",
)
KELLY = Reference(
    "kelly2009", ["M. Kelly", "T. Lannin"], 2009, "Elite Risk: a Risk variant", "Forum post, 28 January"
)
CLONE_WARS = Reference(
    "clonewars",
    [],
    None,
    "Star Wars Risk (v1.1)",
    "An unsigned blog post, 24 November 2006",
    "http://mrpoodyspeaks.blogspot.com/2006/11/star-wars-risk.html",
)
CLONE_WARS_EDITION = Reference(
    "clonewars-edition",
    [],
    None,
    "Star Wars Risk: The Clone Wars Edition",
    "Wikipedia",
    "https://en.wikipedia.org/wiki/Star_Wars_Risk:_The_Clone_Wars_Edition",
)
THRONES = Reference(
    "psilofyr2015",
    ["psilofyr"],
    2015,
    "Risk of Thrones: Fire and Ice",
    "WarGear, board 6347, version 0.1",
    "http://www.wargear.net/boards/view/6347",
)
JOSHUA = Reference(
    "joshua",
    ["mclazarus"],
    2026,
    "WarGear API notes",
    "The file docs/wargear-api.md of the program Joshua",
    "https://github.com/mclazarus/joshua",
)
OVERWHELM = Reference(
    "overwhelm",
    [],
    None,
    "Overwhelm",
    "Rules and design notes, RISD Portfolios",
    "http://portfolios.risd.edu/gallery/45680201/overwhelm",
)

# Battles

BLATT = Reference(
    "blatt2002",
    ["S. Blatt"],
    2002,
    "RISKy business: an in-depth look at the game RISK",
    "Rose-Hulman Undergraduate Mathematics Journal 3(2), article 3",
    "https://scholar.rose-hulman.edu/rhumj/vol3/iss2/3",
)
KOOLE = Reference(
    "koole1994",
    ["G. Koole"],
    1994,
    "An optimal dice rolling policy for Risk",
    "Nieuw Archief voor Wiskunde 12, 49–52",
    "https://paperzz.com/doc/7086902/an-optimal-dice-rolling-policy-for-risk",
)
NORVIG = Reference(
    "norvig2020",
    ["P. Norvig"],
    2020,
    "The unfinished game … of Risk",
    "The notebook ipynb/risk.ipynb of pytudes",
    "https://github.com/norvig/pytudes",
)
GLASS = Reference(
    "glass2015",
    ["D. Glass", "T. Neller"],
    2015,
    "Optimal defensive strategies in one-dimensional RISK",
    "Mathematics Magazine 88(3), 217–230",
    "https://cupola.gettysburg.edu/mathfac/44",
)
BERTI = Reference(
    "berti2014",
    ["P. Berti", "I. Crimaldi", "L. Pratelli", "P. Rigo"],
    2014,
    "An Anscombe-type theorem",
    "Journal of Mathematical Sciences 196(1), 15–22",
    "https://doi.org/10.1007/s10958-013-1629-6",
)

# Whole games

GELMAN = Reference(
    "gelman2009",
    ["A. Gelman"],
    2009,
    "Correcting for the first-player advantage in Risk",
    "Blog post, 20 August",
    "http://andrewgelman.com/2009/08/20/correcting_for/",
)
CONQUER_CLUB = Reference(
    "conquer-club",
    ["lackattack"],
    None,
    "Untitled post on how often the first player wins",
    "Conquer Club forum, topic 97009",
    "https://www.conquerclub.com/forum/viewtopic.php?f=6&t=97009",
)
GIBSON = Reference(
    "gibson2010",
    ["R. Gibson", "N. Desai", "R. Zhao"],
    2010,
    "An automated technique for drafting territories in the board game Risk",
    "Proceedings of the AAAI Conference on Artificial Intelligence and Interactive Digital Entertainment 6(1), 15–20",
    "https://doi.org/10.1609/aiide.v6i1.12388",
)
HAHN = Reference(
    "hahn2010",
    ["F. Hahn"],
    2010,
    "Evaluating heuristics in the game Risk: an artificial intelligence perspective",
    "Bachelor's paper, Maastricht University",
    "https://project.dke.maastrichtuniversity.nl/games/files/bsc/Hahn_Bsc-paper.pdf",
)
DOMINATION = Reference(
    "domination", ["yura.net"], None, "Domination", "A program that plays Risk", "http://domination.sf.net/"
)

# Learning to play

SALIMANS = Reference(
    "salimans2017",
    ["T. Salimans", "J. Ho", "X. Chen", "S. Sidor", "I. Sutskever"],
    2017,
    "Evolution strategies as a scalable alternative to reinforcement learning",
    "Preprint",
    "arXiv:1703.03864",
)
LANCTOT = Reference(
    "lanctot2017",
    [
        "M. Lanctot",
        "V. Zambaldi",
        "A. Gruslys",
        "A. Lazaridou",
        "K. Tuyls",
        "J. Pérolat",
        "D. Silver",
        "T. Graepel",
    ],
    2017,
    "A unified game-theoretic approach to multiagent reinforcement learning",
    "Advances in Neural Information Processing Systems 30, 4190–4203",
    "arXiv:1711.00832",
)
MCMAHAN = Reference(
    "mcmahan2003",
    ["H. B. McMahan", "G. J. Gordon", "A. Blum"],
    2003,
    "Planning in the presence of cost functions controlled by an adversary",
    "Proceedings of the Twentieth International Conference on Machine Learning, 536–543",
    "https://www.cs.cmu.edu/~ggordon/mcmahan-ggordon-blum.icml2003.pdf",
)
