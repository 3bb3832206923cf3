import pytest

from namesakes.resolver.arabic import Name, given_names, name_key, parse, relative, skeleton


@pytest.mark.parametrize(
    "spellings",
    [
        ("أبو عبد الله", "أبي عبدالله", "ابا عبد الله", "أبوعبدالله", "وأبى عبد الله"),
        ("إسحاق بن عروة", "اسحق ابن عروه", "إِسْحَاقُ بْنُ عُرْوَةَ", "إسحاق يعني ابن عروة"),
        ("القاسم", "قاسم", "القاســم رضي الله عنه"),
        ("Abī ʿAbd Allāh b. al-Ḥārith", "Abu Abdullah ibn Harith", "ABA ABDALLAH BIN EL-HARITH"),
        ("ʿAbd ar-Raḥmān", "Abd al-Rahman", "Abdur-Rahman", "Abdulrahman", "Abdurrahman"),
        ("Abu'l-Qasim", "Abū l-Qāsim", "Abu al-Qasim", "Abul Qasim"),
        ("Ubayd Allah az-Zuhri", "Ubaydullah al-Zuhri"),
        ("Qatadah", "Qatāda"),
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


@pytest.mark.parametrize(
    "pair",
    [
        ("الحسن", "الحسين"),
        ("عمر", "عمرو"),
        ("عبد الله", "عبيد الله"),
        ("أبو بكر", "بكر"),
        ("Ibn Umar", "Umar"),
        ("?", "..."),
    ],
)
def test_different_names_keep_different_keys(pair):
    assert name_key(pair[0]) != name_key(pair[1])


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Abu Zayd Salim ibn Nasr al-Warraq", Name("abu zayd", "salim", ("nasr",), ("warraq",))),
        ("الشيخ أبو زيد سالم بن أبي نصر", Name("ابو زيد", "سالم", ("ابو نصر",), ("شيخ",))),
        ("Salim b. Nasr Abu Zayd", Name("abu zayd", "salim", ("nasr",))),
        ("Ibn Abi Layla", Name(nasab=("abu layla",))),
        ("أبي بن كعب", Name(ism="ابي", nasab=("كعب",))),
        ("سالم مولى ابن نصر", Name(ism="سالم", bynames=("نصر",))),
        ("أبيه", Name(relation="father")),
        ("a man", Name()),
    ],
)
def test_parts(name, parts):
    assert parse(name) == parts


def test_the_corpus_tells_an_ism_with_the_article_from_a_byname():
    given = given_names(["al-Hasan ibn Nasr"])
    assert parse("al-Hasan al-Warraq", given) == Name(ism="hasan", bynames=("warraq",))


def test_his_father_then_his_grandfather_climb_one_generation_each():
    father = relative("father", parse("Salim b. Nasr b. Hilal"))
    assert (father.ism, relative("grandfather", father).ism) == ("nasr", "hilal")


def test_a_skeleton_hides_slips_of_the_pen_only():
    assert skeleton("حيان") == skeleton("جيان")
    assert skeleton("hasan") == skeleton("husayn")
    assert skeleton("محمد") != skeleton("احمد")
