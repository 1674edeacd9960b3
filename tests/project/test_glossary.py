"""The catalogues keep to one word for each thing: the organisers' own, where they have one."""

import re

import polib
import pytest

from cccj import catalogues

# What to write, and the pattern of what must not stand for it.
GLOSSARY = {
    "lv": {
        "gaidītāju saraksts": r"gaidīšanas sarakst",
        "izlaist izspēli": r"atpū[šst]",
        "izšķirošā izspēle": r"papildu izspēl",
        "kluba vakars": r"timb[aāu]",
        "neizšķirti, vienāds rezultāts": r"līdzīg(i|ie|ajiem)\b",
        "organizators": r"rīkotāj",
        "pulksteņrādītāja virzienā": r"pa pulksteni",
        "reģistrācijas saraksts": r"ieejas sarakst",
        "tālrunis": r"telefon",
        "turnīra noteikumi": r"nolikum",
        "vietnes papildinājums": r"mūsu lēmum",
    },
    "ca": {
        "codi del sorteig": r"llavor\b",
        "criteri d’aquest web": r"criteri nostre",
        "eximir": r"condon",
        "llista d’acreditació": r"llista de la porta",
        "pal": r"colls?\b",
        "preu d’inscripció, pagament": r"quot(a|es)\b",
        "punt d’inscripció": r"(?<!darrere el )taulell",  # A restaurant does have a counter.
        "qui passa de fase": r"[ae]l tall\b",
        "retirar": r"f(er|es|et) enrere",
        "seguir el pal": r"servir el pal",
        "soci": r"membres?\b",
        "timba": r"nits? de joc",
        "tots els cors i la dama": r"plens? de 26",
    },
}
# Words that are right for something else, and so are wrong only where the English has this.
SENSES = {
    "lv": {
        "pieteikšanās punkts": (
            r"^(?!.*\b(cash|till|counted)).*\bdesk",
            r"kas(e|es|ei|i|ē|ēm|ēs|u)\b",
        ),
        "iziet no spēles": (r"(order of|place in) going out|as they go out", r"izkri"),
        "vieta galda vērtējumā": (r"\brank", r"viet\w+ pie galda"),
    },
    "ca": {
        "quedar-se sense cartes": (
            r"(order of|place in) going out|as they go out",
            r"qued\w+ fora",
        ),
        "posició": (r"\brank", r"lloc a la taula"),
        "reproducció": (r"\b(replay|watch)", r"repetici"),
    },
}


def rejected(language, english, text):
    """What should have been written instead of each rejected word in a translation."""
    rules = {word: ("", wrong) for word, wrong in GLOSSARY[language].items()} | SENSES[language]
    return [
        word
        for word, (sense, wrong) in rules.items()
        if re.search(sense, english, re.IGNORECASE)
        and re.search(rf"\b(?:{wrong})", text, re.IGNORECASE)
    ]


@pytest.mark.parametrize("source", catalogues.sources(), ids=lambda path: path.parts[-3])
def test_a_catalogue_has_no_rejected_word(source):
    found = [
        (text, words)
        for entry in polib.pofile(source)
        for text in (entry.msgstr, *entry.msgstr_plural.values())
        if (words := rejected(source.parts[-3], entry.msgid, text))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("language", "english", "text", "words"),
    [
        ("lv", "Add a timba", "Pievienot timbu", ["kluba vakars"]),
        ("lv", "Add a desk", "Pievienot kasi", ["pieteikšanās punkts"]),
        ("lv", "Cash up", "Saskaitīt kasi", []),
        ("ca", "Waive the fee", "Condona la quota", ["eximir", "preu d’inscripció, pagament"]),
        ("ca", "Takes", "Recull", []),
    ],
)
def test_a_rejected_word_is_found_only_in_its_sense(language, english, text, words):
    assert rejected(language, english, text) == words
