"""The columns that files have, and their headings in English, Latvian and Catalan."""

import re
from dataclasses import dataclass

from django.utils.translation import get_language

from tournaments.core.names import fold


def keyword(text: str) -> str:
    """What is left of a heading or a keyword without its case, accents and punctuation."""
    return "".join(letter for letter in fold(text) if letter.isalnum())


@dataclass(frozen=True)
class Term:
    """A heading or a keyword. Each language lists its spellings, first the one that we write.

    They are a file format, so they stay out of the translations: a file must be readable
    whatever language the site is in.
    """

    en: str
    lv: str
    ca: str
    other: str = ""  # Russian and Spanish, which are read but never written.

    def __str__(self) -> str:
        spellings = {"lv": self.lv, "ca": self.ca}.get(get_language(), self.en)
        return spellings.partition("|")[0]

    @property
    def key(self) -> str:
        """Its name in JSON."""
        return self.en.partition("|")[0]

    @property
    def keywords(self) -> list[str]:
        return [
            keyword(word)
            for word in f"{self.en}|{self.lv}|{self.ca}|{self.other}".split("|")
            if word
        ]


def index(*terms: Term) -> dict[str, Term]:
    return {word: term for term in terms for word in term.keywords}


def heading_keyword(heading: str) -> str:
    """A remark in brackets, as in `Paid (EUR)`, or a currency is no part of a heading."""
    plain = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", heading)
    return keyword(
        re.sub(r"(?i)\W(in |en )?(eur|euros?|eiro|ls|lvl|latos|usd|gbp)\.?\W*$", "", plain)
    )


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


# Latvian `Vārds` and Catalan `Nom` mean the whole name or, beside a surname, the first name.
NAME = Term(
    "name|first name|given name|forename", "Vārds|priekšvārds", "Nom|nom de pila", "имя|nombre"
)
SURNAME = Term(
    "surname|last name|family name",
    "Uzvārds",
    "Cognoms|cognom|primer cognom|1r cognom|1er cognom|cognom 1",
    "фамилия|apellidos|apellido|primer apellido|apellido 1",
)
SECOND_SURNAME = Term(
    "second surname",
    "Otrais uzvārds",
    "Segon cognom|2n cognom|2on cognom|cognom 2",
    "segundo apellido|apellido 2",
)
PLAYER = Term(
    "player|full name|name and surname|player name|participant|entrant|players|names|attendee",
    "Spēlētājs|vārds uzvārds|vārds un uzvārds|uzvārds vārds|dalībnieks|spēlētāja|dalībnieki",
    "Jugador|jugadors|soci|nom i cognoms|nom i cognom|nom complet|jugadora|jugador/a",
    "фио|имя и фамилия|имя фамилия|фамилия имя|игрок|участник|nombre y apellidos|nombre completo",
)
EMAIL = Term(
    "email|email address|mail",
    "E-pasts|e-pasta adrese",
    "Correu|correu electrònic|adreça electrònica|correu-e",
    "эл. почта|почта|электронная почта|correo|correo electrónico",
)
PHONE = Term(
    "phone|telephone|phone number|mobile|tel",
    "Tālrunis|telefons|tālr|tālruņa numurs|tālruņa nr|telefona numurs|telefona nr|mobilais",
    "Telèfon|mòbil|número de telèfon",
    "телефон|teléfono|móvil",
)
DESK = Term(
    "desk|restaurant|place",
    "Vieta|restorāns|pieteikšanās punkts|pieteikšanās vieta|reģistrācijas vieta|kase",
    "Punt d'inscripció|lloc|taulell|punt|mostrador",
    "ресторан",
)
PAID = Term(
    "paid|fee|fee paid|payment|amount|amount paid",
    "Samaksāts|apmaksāts|maksa|dalības maksa|summa|samaksa|apmaksa|samaksājis",
    "Pagat|quota|preu d'inscripció|import|pagament|ha pagat",
    "оплачено|оплата|взнос|сумма|pagado|cuota",
)
WAIVED = Term("waived|free", "Atbrīvots|bez maksas", "Exempt|exempta|gratis")
PAID_AT = Term("paid at", "Samaksas vieta", "Lloc de pagament")
CURRENCY = Term("currency", "Valūta", "Moneda")
REGISTERED = Term(
    "registered|date|registration date|registered at|registered on|timestamp",
    "Datums|reģistrēts|pieteicies|pieteikšanās datums|reģistrācijas datums|laikspiedols",
    "Data|inscrit|data d'inscripció|inscripció|marca de temps",
    "дата|отметка времени|fecha|marca temporal",
)
STATUS = Term("status|state|attendee status", "Statuss", "Estat", "статус|estado")
CHECKED_IN = Term("checked in|present", "Ieradies", "Arribada", "пришёл")
LANGUAGE = Term("language", "Valoda", "Idioma|llengua")

DATE = Term("date|day", "Datums|diena", "Data|dia", "дата|fecha")
MATCH = Term(
    "match|match number|game number|game no|round",
    "Partija|partijas nr|spēles nr|spēles numurs|mačs|kārta",
    "Partida|núm. de partida|número de partida|ronda",
    "партия",
)
GAME = Term("game", "Spēle", "Joc", "игра|juego")
SCORE = Term(
    "score|points|result",
    "Rezultāts|punkti",
    "Puntuació|punts|resultat",
    "очки|результат|puntos|puntuación",
)
PLACE = Term(
    "place|position|rank",
    "Vieta",
    "Posició|lloc|classificació|classif|class",
    "место|posición|puesto|clasificación",
)
SCALE = Term("scale", "Skala|punktu skala", "Escala|barem")
GUEST = Term("guest", "Viesis", "Convidat|convidada")
# Of a table with a row for each player. The first has no heading of its own, and may repeat.
ONE_GAME = Term("one game", "Viena partija", "Una partida")
FIGURE = Term(
    "average|mean|avg|games|played|games played|wins|no|nr",
    "vidēji|vidējais|partijas|spēles|uzvaras|npk",
    "mitjana|promig|partides|jugades|partides jugades|victòries|núm|pos",
)

RANK = Term("rank", "Vieta", "Posició")
POINTS = Term("points", "Punkti", "Punts")

YES = Term(
    "yes|y|true|x|ok|paid",
    "jā|ir|patiess|samaksāts|apmaksāts",
    "sí|s|cert|veritat|pagat",
    "да|истина|оплачено|verdadero|pagado",
)
NO = Term(
    "no|n|false|unpaid|not paid",
    "nē|nav|aplams|nesamaksāts|nav samaksāts",
    "no|fals|pendent|no pagat",
    "нет|ложь|falso",
)
ONLINE = Term("online|web|internet", "internetā|tiešsaistē|mājaslapa|internets", "en línia")
DOOR = Term("door|at the door", "pie ieejas|uz vietas", "a la porta|porta")
HAS_PLACE = Term(
    "registered|confirmed|attending", "reģistrēts|reģistrēta|pieteicies", "inscrit|inscrita"
)
WAITING = Term(
    "waiting|waiting list|on the waiting list|reserve",
    "gaida|gaidīšanas sarakstā|rindā|rezervē",
    "en espera|llista d'espera|reserva",
)
CANCELLED = Term(
    "cancelled|canceled|not attending|refunded",
    "atcelts|atcelta|atteicies",
    "cancel·lat|cancel·lada|baixa",
    "отменён|отменено",
)
ABSENT = Term("did not come|no-show|released", "neieradās", "no ha vingut")
TOTAL = Term(
    "total|totals|sum|grand total|subtotal|total points|collected",
    "Kopā|pavisam|summa|starpsumma|kopsumma|punkti kopā|iekasēts|savākts",
    "Total|suma|total punts|total de punts|punts totals|tot|recaptat",
    "итого|всего|сумма",
)
SIGNED = Term(
    "prepared by|compiled by|signed|signature|approved by",
    "sagatavoja|sastādīja|paraksts|apstiprināja",
    "preparat per|elaborat per|signat|signatura",
    "составил|составила|подпись",
)
NONE = Term(
    "no|none|no email|no phone|unknown",
    "nav|nē|nav e-pasta|nav tālruņa|nezinu",
    "cap|no en té|no en tinc|no té|sense",
    "нет",
)
