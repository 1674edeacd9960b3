"""Entry lists as people really have them."""

import io
import zipfile
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from tests.people import refused
from tests.registration.samples import make_event
from tests.spreadsheets.files import faults_of, load, ods, ods_row, sample, workbook
from tournaments.spreadsheets.options import SheetChoices

pytestmark = pytest.mark.django_db

THREE = ["Anna Ozola", "Jānis Bērziņš", "Pēteris Kalns"]
A, B, C = THREE


def paid(event):
    return {entry.name: entry.cash for entry in event.entries.order_by("number")}


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}\n{C}",
        f"1. {A}\n2) {B}\n3 {C}",
        f"Sveiki! Sestdien nāk:\n\n- {A}\n- {B}\n• {C}\n\nLīdz sestdienai",
        f"Nāk:\n{A}\n{B}\n{C}\nPaldies!",
        f"Kurš nāks\n{A}\n{B}\n{C}",
        f"{A}, {B}, {C}",
        f"{A}; {B}; {C}\n",
        f"1\t{A}\ta@example.org\n2\t{B}\tb@example.org\n3\t{C}\t",
        f"{A},+371 20000001\n{B},20000002\n{C},",
        f"Nr;Kurš nāks\n1;{A}\n2;{B}\n3;{C}",
        f"Timestamp,What is your name?,Team name\n,{A},X\n,{B},X\n,{C},Y",
        f"Marca de temps;Com et dius?;Has pagat?\n;{A};sí\n;{B};sí\n;{C};no",
        "Jūsu vārds;Jūsu uzvārds\nAnna;Ozola\nJānis;Bērziņš\nPēteris;Kalns",
        f"Buyer name,Attendee name,Ticket name\nIlze,{A},X\nIlze,{B},X\nIlze,{C},X",
        f"name,email,desk,phone\n{A},nav,nav,nav\n{B},-,cap,none\n{C},n/a,,",
        "name\nAnna_x000D_\nJānis Bērziņš_x000D_\nPēteris Kalns".replace("Anna", A),
    ],
)
def test_the_same_three_unpaid_people_are_read_from(text):
    event = make_event()
    load(event, text)
    assert (paid(event), event.desks.count()) == (dict.fromkeys(THREE, 0), 3)


def test_a_surname_before_a_comma_stays_one_name_and_two_columns_of_words_need_a_choice():
    event = make_event()
    load(event, "Ozola, Anna\nBērziņš, Jānis")
    assert load(event, f"{A}\n{B}").added == 0
    with refused("missing-columns"):
        load(event, "Ilze,Upe\nZane,Libava")
    load(event, "Ilze,Upe\nZane,Libava", columns={"A": "name", "B": "desk"})
    assert event.entries.get(name="Zane").source == "Libava"


@pytest.mark.parametrize(
    "foot",
    [
        "Kopā;;6",
        "KOPĀ:;;6,00 Ls\nSagatavoja: Ilze Liepa;;",
        "Upe kopā;;6\n;;\nParaksts ________;;",
        "Kopā;Upe;6\nPavisam kopā;;6",
        ";Subtotal;6\nPrepared by Ilze;;",
        ";;6",
        "Total players: 3;;",
    ],
)
def test_totals_and_signatures_are_left_out_with_a_note(foot):
    event = make_event()
    report = load(event, f"Vārds;Restorāns;Samaksāts\n{A};Upe;2\n{B};Upe;2\n{C};Upe;2\n{foot}")
    assert paid(event) == dict.fromkeys(THREE, 2)
    assert "Left out, as totals" in report.notes[0]


def test_a_row_that_looks_like_a_total_can_be_put_back():
    event = make_event()
    load(event, "name\nAnna\nJordi Total", kept_rows={3})
    assert list(paid(event)) == ["Anna", "Jordi Total"]


@pytest.mark.parametrize("heading", ["Samaksāts (EUR)", "Paid €", "Import en euros", "Paid, USD"])
def test_an_amount_under_another_currency_is_a_fault(heading):
    (fault,) = faults_of(load, make_event(), f"name;{heading}\nAnna;3\nBiel;no")
    assert "currency is LVL" in fault


@pytest.mark.parametrize(
    ("heading", "column", "cash", "note"),
    [
        ("paid", "1 0", [2, 0], "1 was taken for yes"),
        ("paid", "1 2", [1, 2], "another amount: A (1.00\xa0Ls)"),
        ("paid (Ls)", "1 0", [1, 0], "another amount: A (1.00\xa0Ls)"),
        ("paid", "200 2", [200, 2], "another amount: A (200.00\xa0Ls)"),
    ],
)
def test_money_is_never_read_in_an_unusual_way_without_a_note(heading, column, cash, note):
    event, (first, second) = make_event(), column.split()
    report = load(event, f"name;{heading}\nA;{first}\nB;{second}")
    assert (list(paid(event).values()), any(note in each for each in report.notes)) == (cash, True)


def test_a_column_that_means_something_else_is_skipped():
    event, text = make_event(), "Order,First Name,Last Name,Status\n100,Anna,Ozola,Completed"
    assert "skip it" in faults_of(load, event, text)[0]
    with refused("no-such-column"):
        load(event, text, columns={"State of order": ""})
    assert load(event, text, columns={"status": ""}).added == 1


@pytest.mark.parametrize(
    ("text", "hour"),
    [
        ("23.11.2026 18.30", 16),
        ("23.11.2026. plkst. 18.30", 16),
        ("2026-11-23 18h30", 16),
        ("23.11.2026 18:30 CET", 17),
        ("23.11.2026 18:30 EEST", 15),
        ("2026/11/23 6:30:00 PM GMT+2", 16),
    ],
)
def test_a_time_is_read_in_its_own_zone(text, hour):
    event = make_event()
    load(event, f"name;date\nAnna;{text}")
    assert event.entries.get().registered_at == datetime(2026, 11, 23, hour, 30, tzinfo=UTC)


def test_a_zone_that_is_not_known_is_a_fault():
    assert "not a date" in faults_of(load, make_event(), "name;date\nAnna;23.11.2026 18:30 PST")[0]


FORMULA = '<table:table-cell table:formula="of:=1+1"/></table:table-row>'


@pytest.mark.parametrize(
    "data",
    [
        workbook([["name", "paid"], ["Anna", "=1+1"]]),
        ods(ods_row("name", "paid"), ods_row("Anna").replace("</table:table-row>", FORMULA)),
    ],
    ids=["XLSX", "ODS"],
)
def test_a_formula_with_no_stored_value_is_a_fault_that_names_its_cell(data):
    assert "The formula in B2 has no stored value" in faults_of(load, make_event(), data)[0]


def repacked(data, *changes):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            for was, now in changes:
                part = part.replace(was, now)
            new.writestr(name, part)
    return out.getvalue()


def test_a_strict_workbook_is_read():
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    data = repacked(
        workbook([["name", "paid", "date"], ["Anna", 1.5, date(2026, 2, 1)]]),
        (usual + b"spreadsheetml/2006/main", strict + b"spreadsheetml/main"),
        (usual + b"officeDocument/2006/", strict + b"officeDocument/"),
        (b't="n"><v>46054', b't="d"><v>2026-02-01'),
    )
    event = make_event()
    load(event, data)
    assert paid(event) == {"Anna": Decimal("1.5")}
    assert event.entries.get().registered_at == datetime(2026, 2, 1, tzinfo=event.zone)


def test_a_million_rows_that_have_only_a_format_are_passed_over():
    empty = b'<row r="9" s="1" customFormat="1"><c r="A9" s="0"/><c r="B9" s="0"/></row>'
    last = b'<row r="1048576"><c r="A1048576" t="inlineStr"><is><t>Biel</t></is></c></row>'
    ending = b"</sheetData>", empty * 1_000_000 + last + b"</sheetData>"
    event = make_event()
    load(event, repacked(workbook([["name"], ["Anna"]]), ending))
    assert list(paid(event)) == ["Anna", "Biel"]


def test_any_sheet_can_be_chosen():
    event, data = make_event(), workbook(Upe=[["name"], ["Anna"]], Libava=[["Biel"], ["Carla"]])
    with refused("no-such-sheet"):
        load(event, data, sheet="Krogs")
    load(event, data, sheet="libava")
    assert list(paid(event)) == ["Biel", "Carla"]


@pytest.mark.parametrize("ending", ["csv", "ods", "xls", "xlsx"])
@pytest.mark.parametrize(
    ("locale", "language", "names"),
    [
        ("lv-LV", "lv", ["Līga Ķēniņa", "Ģirts Buļs"]),
        ("ca-ES", "ca", ["Marcel·lí Font", "Lluïsa Puig"]),
        ("ru-RU", "lv", ["Иван Петров", "Ольга Смирнова"]),
    ],
)
def test_a_list_that_libreoffice_wrote(locale, language, names, ending):
    event = make_event(language=language)
    load(event, sample(f"libreoffice/{locale}.{ending}"))
    listed = event.entries.order_by("number")
    assert [(e.name, e.cash, e.registered_at, bool(e.checked_in_at)) for e in listed] == [
        (names[0], Decimal("1.5"), datetime(2026, 11, 23, 16, 30, tzinfo=UTC), True),
        (names[1], 2, datetime(2026, 12, 1, 7, 5, tzinfo=UTC), False),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"Vārds;E-pasts;Samaksāts\n{A};a@example.org;2\n{B};-;2\nKopā;-;4",
        f"Vārds;Vieta;Samaksāts\n{A};Upe;2\n{B};Upe;2\nKopā;Upe;4,00 lati",
        f"Vārds;Vieta;Samaksāts\n{A};Upe;2\n{B};Upe;2\nKopā;2 cilvēki;4 Ls",
        f"Nr;Vārds;Samaksāts\n1;{A};2\n2;{B};2\nKopā;2 cilvēki;4",
        f"Vārds;Samaksāts\n{A};2\n{B};2\nIekasēts;4",
        f"Vārds;Samaksāts;Piezīmes\n{A};2;pagat en total\n{B};2;kopā ar Annu",
        f"Piezīmes;Vārds;Samaksāts\nvai būs?;{A};2\n;{B};2",
        f"Vārds;Samaksāts\n{A};2\n{B};2\nA la caixa;4",
        f"Vārds;Samaksāts\n{A};2\n{B};2\nKasē;4",
        f"Vārds;Tālrunis;Samaksāts\n{A};29111222;2\n{B};;2\n{A};29111222;2",
        f"Nom;Soci;Pagat\n{A};sí;2\n{B};no;2",
        "Vārds,Jūsu uzvārds,Maksa\nAnna,Ozola,2\nJānis,Bērziņš,2",
        "Nom;1r cognom;2n cognom;Pagat\nAnna;Ozola;;2\nJānis;Bērziņš;;2",
        f"name,paid,paid at\n{A},2,2026-01-02 10:00\n{B},2,2026-01-03 11:00",
        f"date,name,email,paid\n1.1.2026,{A},a@x.lv,2\n,{B},,2\n2.1.2026,{A},A@x.lv,2",
    ],
)
def test_the_same_two_people_have_paid_in(text):
    event = make_event()
    load(event, text)
    assert (paid(event), event.desks.count()) == ({A: 2, B: 2}, 3)


def test_a_fee_beside_a_question_about_paying_needs_a_choice():
    event, text = make_event(), f"Vārds;Dalības maksa;Vai samaksāja?\n{A};2;nē\n{B};2;jā"
    assert "Skip one of these columns" in faults_of(load, event, text)[0]
    load(event, text, columns={"Dalības maksa": ""})
    assert paid(event) == {A: 0, B: 2}


def test_a_name_with_an_apostrophe_is_no_heading():
    assert load(make_event(), "Mercè d'Alòs\nJoan Puig\nAnna Vila").added == 3


def test_a_shops_refunded_buyers_take_no_place():
    event = make_event()
    load(event, f"Name,Attendee Status\n{A},Attending\n{B},Refunded\n{C},Not Attending")
    assert [entry.name for entry in event.entries.all() if entry.has_place] == [A]


def test_a_row_that_is_left_out_does_not_come_back_as_its_repeat():
    text = f"name,email\n{A},a@example.org\n{A},a@example.org\n{B},"
    assert load(make_event(), text, sheets={"": SheetChoices(rows={2: False})}).added == 1


def test_a_second_form_that_says_something_else_is_pointed_out():
    notes = load(make_event(), f"name,email,paid\n{A},a@x.lv,no\n{A},a@x.lv,yes").notes
    assert notes[-1].endswith(f"leave a row out: {A} (2, 3).")


@pytest.mark.parametrize(
    ("name", "is_doubted"),
    [
        *(
            (n, True)
            for n in ["Joan Mir i Pere Sol", "Enric Bas - potser", "Zane 👍", "Ivo +1", "#1001"]
        ),
        *(
            (n, False)
            for n in ["Josep Maria Puig i Vila", "Puig Vila, Joan", "Marcel·lí d’Alòs-Moner"]
        ),
    ],
)
def test_more_than_a_name_is_pointed_out(name, is_doubted):
    notes = load(make_event(), f"name;paid\n{name};no").notes
    assert any("more than a name" in note for note in notes) == is_doubted
