import pytest

from namesakes.etl.author_lists import split_authors
from namesakes.etl.cleaning import find_orcid, plain
from namesakes.etl.names import display, fold, parse_name

# given/family/suffix/dates
WHOLE = {
    "Tomas R. Quill": "Tomas R./Quill",
    "Ibarrola Cendra, Nuria": "Nuria/Ibarrola Cendra",
    "Cendra, Nuria Ibarrola": "Nuria Ibarrola/Cendra",
    "van der Molk, Sanne": "Sanne/van der Molk",
    "Molk, Sanne van der": "Sanne/van der Molk",
    "Sanne van der Molk": "Sanne/van der Molk",
    "sanne van der molk": "sanne/van der molk",
    "Nuria Ibarrola y Cendra": "Nuria/Ibarrola y Cendra",
    "Quill TR Jr": "T. R./Quill/Jr",
    "Quill TR 3rd": "T. R./Quill/III",
    "Quill, Jr., Tomas": "Tomas/Quill/Jr",
    "Tomas Quill, Jr.": "Tomas/Quill/Jr",
    "Quill, Tomas, II": "Tomas/Quill/II",
    "QUILL, TOMAS, JR": "TOMAS/QUILL/Jr",
    "Quill JR": "J. R./Quill",
    "van der Molk, JR": "J. R./van der Molk",
    "Ibarrola Cendra JR": "J. R./Ibarrola Cendra",
    "Quill, DR": "D. R./Quill",
    "de la Brena JA": "J. A./de la Brena",
    "Quill, K. -D.": "K.-D./Quill",
    "Quill, K-D": "K.-D./Quill",
    "T.R.Quill": "T. R./Quill",
    "TR Quill": "T. R./Quill",
    "quill, tomas rj": "tomas R. J./quill",
    "lv lanfen": "lv/lanfen",
    "MUÑÉRRIZ, ILSE": "ILSE/MUÑÉRRIZ",
    "Ilse MUÑÉRRIZ": "Ilse/MUÑÉRRIZ",
    "QIU, LI": "LI/QIU",
    "QUILL, TA": "T. A./QUILL",
    "Lanfen QIU": "Lanfen/QIU",
    "Ma, Orrin": "Orrin/Ma",
    "Orrin Ma": "Orrin/Ma",
    "Quill, MD": "M. D./Quill",
    "Van Telford": "Van/Telford",
    "T. Ben Quill": "T. Ben/Quill",
    "Dr. Mira Halvern, PhD": "Mira/Halvern",
    "Mira Halvern, MD, PhD": "Mira/Halvern",
    "Tomas R. Quill, M.D.": "Tomas R./Quill",
    "Mira (Mimi) Halvern": "Mira/Halvern",
    "Wirantini": "/Wirantini",
    "Cоrvane, P.": "P./Corvane",
    "Корван Пётр Ильич": "Пётр Ильич/Корван",
    "Пётр Ильич Корван": "Пётр Ильич/Корван",
    "曾岚芬": "岚芬/曾",
    "欧阳岚芬": "岚芬/欧阳",
    "Halvern1,*, Mira": "Mira/Halvern",
    "Halvernb, Mira": "Mira/Halvernb",
    "Tester0001, A": "A./Tester0001",
    "Jörg Halvern 0002": "Jörg/Halvern",
    "Thornwick, Edwin, 1801-1866, ed.": "Edwin/Thornwick//1801-1866",
    "Thornwick, Edwin, 1922-": "Edwin/Thornwick//1922-",
    "Thornwick, Ed": "Ed/Thornwick",
    "null Halvern": "/Halvern",
    "Mira Null": "Mira/Null",
    "Null, Mira": "Mira/Null",
    "Null": "/Null",
    "Mira Board": "Mira/Board",
    "Group, T.": "T./Group",
    "Mira Quill-Hospital": "Mira/Quill-Hospital",
    "Mira Halvern (Dune University)": "Mira/Halvern",
    "Quill─Halvern, T. ─R.": "T.-R./Quill-Halvern",
    "Quill, T. ~R.": "T. R./Quill",
    "Mun~erriz, I.": "I./Munerriz",
    "Jörg Gr \u0308unwalt": "Jörg/Grunwalt",
    r"Mun\'\iz, J\"org": "Jörg/Muníz",
    "Halvern. M. T.": "M. T./Halvern",
    "Mira „Mimi“ Halvern": "Mira/Halvern",
    "Prof. Dr.-Ing. Jörg Quill": "Jörg/Quill",
    "Fnu Wirantini": "/Wirantini",
    "Wirantini No Last Name": "/Wirantini",
}
PARTS = {
    ("Qiu", "Lanfen"): "Qiu/Lanfen",
    ("Tomas", "R. Quill"): "Tomas R./Quill",
    ("Tomas", "R Quill"): "Tomas R./Quill",
    ("Tomas", "Ó Quill"): "Tomas/Ó Quill",
    ("Tomas Quill", "III"): "Tomas/Quill/III",
    ("Tomas", "Quill, Jr."): "Tomas/Quill/Jr",
    ("Sanne van der", "Molk"): "Sanne/van der Molk",
    ("Wirantini", "K R"): "K. R./Wirantini",
    ("Wirantini", ""): "/Wirantini",
    ("", "Wirantini"): "/Wirantini",
    ("", "Tomas R. Quill"): "Tomas R./Quill",
    ("", "van der Molk"): "/van der Molk",
    ("Nan", "Na"): "Nan/Na",
    ("Mira", "Ii"): "Mira/Ii",
    ("LM", "Quill"): "L. M./Quill",
}


def shown(name):
    assert name.kind == "person"
    return "/".join([name.given, name.family, name.suffix, name.dates]).rstrip("/")


@pytest.mark.parametrize("name", WHOLE)
def test_whole_names(name):
    assert shown(parse_name(name)) == WHOLE[name]


@pytest.mark.parametrize("parts", PARTS)
def test_names_that_the_source_has_divided(parts):
    assert shown(parse_name("", *parts)) == PARTS[parts]


def test_a_suffix_that_only_the_whole_name_has():
    assert shown(parse_name("Tomas Quill Jr.", "Tomas", "Quill")) == "Tomas/Quill/Jr"


@pytest.mark.parametrize(
    "name, kind",
    [
        ("Tidewater Collaboration101", "organisation"),
        ("R&D Team", "organisation"),
        ("Tidewater Sleep Group", "organisation"),
        ("Ports and Dunes Office", "organisation"),
        ("Dune (DN) Collaboration", "organisation"),
        ("[Anonymous]", "placeholder"),
        ("Unknown", "placeholder"),
        ("[No author name available]", "placeholder"),
        ("N/A", "placeholder"),
        ("", "placeholder"),
    ],
)
def test_entries_that_are_no_person(name, kind):
    assert parse_name(name).kind == kind


@pytest.mark.parametrize(
    "text, folded",
    [
        ("Grünwalt", "grunwalt"),
        ("MUÑÉRRIZ", "munerriz"),
        ("Cоrvane", "corvane"),
        ("Halvеrn, Р.", "halvern, p."),
        ("Корван", "korvan"),
        ("曾", "zeng"),
        ("欧阳", "ouyang"),
        ("曾岚芬", "zenglanfen"),
    ],
)
def test_fold(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    "parts, expected",
    [
        (("ILSE", "MUÑÉRRIZ", ""), "Ilse Muñérriz"),
        (("sanne M.", "van der molk", "Jr"), "Sanne M. van der Molk Jr"),
        (("jean-luc", "MCQUILL", ""), "Jean-Luc McQuill"),
        (("van", "le", ""), "Van Le"),
        (("Mira", "DeHalvern", ""), "Mira DeHalvern"),
        (("岚芬", "曾", ""), "曾岚芬"),
    ],
)
def test_display(parts, expected):
    assert display(*parts) == expected


@pytest.mark.parametrize(
    "byline",
    [
        "Quill, T.R., Halvern, M.",
        "Quill T.R., Halvern M.",
        "Quill T.R.; Halvern M.",
        "Quill TR, Halvern M",
        "Quill, T. R., & Halvern, M.",
        "Quill, Tomas, Halvern, Mira",
        "Quill, Tomas and Halvern, Mira",
        "Tomas Quill, Mira Halvern",
        "Tomas Quill, Jr., and Mira Halvern",
        "Tomas Quill|Mira Halvern",
        "Tomas Quill\nMira Halvern",
        "Quill, Tomas; Halvern,\nMira",
        "Quill, T., Jr., Halvern, M.",
        "J&ouml;rg Quill; Mira Halvern;",
    ],
)
def test_separators_between_authors(byline):
    names = [parse_name(name) for name in split_authors(byline)]
    assert [name.family for name in names] == ["Quill", "Halvern"]
    assert names[1].given[0] == "M"


@pytest.mark.parametrize(
    "name", ["van der Molk, Sanne Marie", "Ibarrola Cendra, Nuria", "Ports and Dunes Office"]
)
def test_one_name_is_not_divided(name):
    assert split_authors(name) == [name]


def test_orcid_spellings():
    assert find_orcid("http://orcid.org/0000-0002-1694-233X") == "0000-0002-1694-233X"
    assert find_orcid("000000021694233x") == "0000-0002-1694-233X"
    assert find_orcid("0000-0000-0000-0000") == find_orcid("0000-0002-1825-0098") == ""


def test_markup():
    title = "Growth of <i>Vibrio</i> in CO<sub>2</sub> &amp; brine at pH < 5"
    assert plain(title) == "Growth of Vibrio in CO2 & brine at pH < 5"
    assert plain("a <b and c> d, R&D, <jats:p>x</jats:p>") == "a <b and c> d, R&D, x"
