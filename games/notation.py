"""Reading the notation for recorded deals and sheets. `str(record)` writes it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from games.cards import DECK, Card, first_repeat
from games.cors.deal import CorsDeal
from games.cukas.deal import CukasDeal
from games.deal import Deal
from games.faults import Unreadable
from games.headers import NUMBER, Header, judged_among, read_players, read_seat, short
from games.moves import CARD_COUNTS, Move, Verb
from games.records import CorsRecord, CukasRecord, Record
from games.registry import GAMES, named
from games.rules import CardRules
from games.sheet_notation import read_sheet
from games.sheets import Sheet
from games.text import MAX_LINE_LENGTH, normalise
from games.written import WrittenRules

MAX_RECORD_LINES = 5_000

_JUDGED_KEYS: dict[type[Deal], set[str]] = {
    CukasDeal: {"players", "dealer", "trump", "deck"},
    CorsDeal: {"players", "deal"},
}
_VERBS = {
    game: {verb.upper(): verb for verb in game.VERBS if verb is not Verb.PLAY}
    for game in _JUDGED_KEYS
}
_SEATS = {n: {str(seat): seat for seat in range(1, n + 1)} for n in CukasDeal.PLAYERS}
# A key starts with a letter, so that a mistyped move such as "1: take" is not kept as a header.
_HEADER = re.compile(r"([^\W\d][^:]*):(.*)", re.DOTALL)
_card = Card.spellings.__getitem__
# Byte-order marks, zero-width spaces, and the emoji and text selectors of suits.
_INVISIBLE = re.compile("[\ufeff\u200b\ufe0e\ufe0f]")


class Passage:
    """The lines of one record, sorted into headers and moves but not yet understood."""

    def __init__(self, line: int, game: str | None) -> None:
        self.line = line
        """Where it starts."""
        self.game = game
        self.headers: list[Header] = []
        self.moves: dict[int, str] = {}
        """The text of each move, by its line."""
        self.excess: Unreadable | None = None
        """The limit that it went past. Nothing after that is kept."""

    def add(self, line: int, content: Header | str, length: int) -> None:
        if line - self.line >= MAX_RECORD_LINES:
            self.excess = Unreadable("record-too-long", line, limit=MAX_RECORD_LINES)
        elif length > MAX_LINE_LENGTH:
            self.excess = Unreadable("line-too-long", line, limit=MAX_LINE_LENGTH)
        elif isinstance(content, str):
            self.moves[line] = content
        else:
            self.headers.append(content)

    def read(self) -> Record | Sheet:
        """The record that these lines spell. Raises `Unreadable` if they spell none."""
        if self.game is None:
            raise Unreadable("no-record", self.line)
        if self.excess:
            raise self.excess
        rules = named(self.game)
        if isinstance(rules, WrittenRules):
            return read_sheet(rules, self.line, self.headers, self.moves)
        if not isinstance(rules, CardRules):
            facts = {"word": short(self.game), "games": ", ".join(GAMES)}
            raise Unreadable("unknown-game", self.line, **facts)
        return self._deal(rules.deal)

    def _deal(self, game: type[Deal]) -> Record:
        judged = self._judged_headers(game)
        players = read_players(judged["players"], game.PLAYERS)
        notes = tuple((key, value) for _, key, value in self.headers if key not in judged)
        lines = tuple(self.moves)
        if game is CorsDeal:
            deal = _deal_number(judged["deal"]) if "deal" in judged else 1
            moves = self._moves(game, len(players))
            return CorsRecord(players=players, deal=deal, moves=moves, notes=notes, lines=lines)
        dealer = read_seat(judged["dealer"].value, len(players), judged["dealer"].line)
        known = _known_cards(judged)
        moves = self._moves(game, len(players))
        return CukasRecord(
            players=players, dealer=dealer, known=known, moves=moves, notes=notes, lines=lines
        )

    def _judged_headers(self, game: type[Deal]) -> dict[str, Header]:
        keys = {header.key for header in self.headers}
        needed = ["players"]
        if game is CukasDeal:
            needed += ["dealer", "deck" if "deck" in keys else "trump"]
        return judged_among(self.headers, _JUDGED_KEYS[game], needed, self.line)

    def _moves(self, game: type[Deal], players: int) -> tuple[Move, ...]:
        verbs = _VERBS[game]
        seats = _SEATS[players]
        moves = []
        for line, text in self.moves.items():
            words = text.upper().replace(",", " ").split() or [text]
            seat = seats.get(words[0]) or read_seat(text.split()[0], players, line)
            verb = verbs.get(words[1]) if len(words) > 1 else None
            if verb is None:
                raise Unreadable("unknown-verb", line, verbs=", ".join(verbs.values()))
            cards = _cards(words[2:], line)
            if len(cards) not in CARD_COUNTS[verb]:
                raise Unreadable("card-count", line, word=verb.value, count=len(cards))
            moves.append(Move(seat, verb, cards))
        return tuple(moves)


def split_lines(text: str) -> list[str]:
    """The lines of a text, numbered as an editor numbers them."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def passages(source: str | Iterable[str]) -> Iterator[Passage]:
    """Cut a text, or any number of lines, at each `game:`. Even an empty text gives one passage."""
    passage = None
    for number, whole in enumerate(split_lines(source) if isinstance(source, str) else source, 1):
        text = whole.partition("#")[0].strip()
        if not text.isascii():
            text = normalise(_INVISIBLE.sub("", text)).strip()
        if not text:
            continue
        header = _header(number, text) if ":" in text else None
        if header and header.key == "game":
            if passage:
                yield passage
            passage = Passage(number, header.value)
        elif passage is None:
            passage = Passage(number, None)
        elif not passage.excess:
            passage.add(number, header or text, len(whole))
    yield passage or Passage(1, None)


def read(text: str) -> Record | Sheet:
    """The first record of a text. Raises `Unreadable` if it is not in the notation."""
    return next(passages(text)).read()


def _header(line: int, text: str) -> Header | None:
    match = _HEADER.match(text)
    return Header(line, match[1].strip().lower(), " ".join(match[2].split())) if match else None


def _deal_number(header: Header) -> int:
    if not NUMBER.fullmatch(header.value) or int(header.value) < 1:
        raise Unreadable("deal-number", header.line, word=short(header.value))
    return int(header.value)


def _known_cards(judged: dict[str, Header]) -> Card | tuple[Card, ...]:
    (line, key, value), *other = sorted(judged[key] for key in ("deck", "trump") if key in judged)
    if other:
        raise Unreadable("deck-and-trump", other[0].line)
    cards = _cards(value.upper().replace(",", " ").split(), line)
    if len(cards) != (len(DECK) if key == "deck" else 1):
        raise Unreadable("card-count", line, word=key, count=len(cards))
    if card := first_repeat(cards):
        raise Unreadable("deck-repeats", line, card=card)
    return cards if key == "deck" else cards[0]


def _cards(words: Sequence[str], line: int) -> tuple[Card, ...]:
    try:
        return tuple(map(_card, words))
    except KeyError as unknown:
        raise Unreadable("unknown-card", line, word=short(unknown.args[0])) from None
