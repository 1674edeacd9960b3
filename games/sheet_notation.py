"""Reading the lines of a score sheet."""

import re
from collections.abc import Mapping, Sequence

from games.faults import Unreadable
from games.headers import NUMBER, Header, judged_among, read_players, read_seat, short
from games.rules import Setting
from games.sheets import Sheet
from games.written import HAND, MOST_HANDS, Cell, Line, WrittenRules

_SIGNED = re.compile(r"[-+]?[0-9]{1,4}")
# What keyboards and word processors make of a minus or a dash, and the accent of chinchón.
_PLAIN = str.maketrans("−–—‐‑ó,", "-----o ")


def read_sheet(
    rules: WrittenRules, start: int, headers: Sequence[Header], moves: Mapping[int, str]
) -> Sheet:
    judged = judged_among(headers, {"players", *rules.settable}, ["players"], start)
    players = read_players(judged.pop("players"), rules.players)
    notes = [each for each in headers if each.key != "players" and each.key not in judged]
    for note in notes:
        if words_in(note.key)[0] in (HAND, *rules.words):  # It would be dropped without a word.
            raise _unknown_line(rules, note.line)
    settings = {key: read_setting(header, rules.settable[key]) for key, header in judged.items()}
    return Sheet(
        game=rules.key,
        players=players,
        settings=tuple(settings.items()),
        moves=tuple(read_line(rules, len(players), words_in(t), n) for n, t in moves.items()),
        notes=tuple((key, value) for _, key, value in notes),
        lines=(*(header.line for header in judged.values()), *moves),
    )


def words_in(text: str) -> list[str]:
    spaced = " ".join(text.lower().translate(_PLAIN).split())
    return spaced.replace(" /", "/").replace("/ ", "/").split() or [text]


def read_line(rules: WrittenRules, players: int, words: Sequence[str], line: int) -> Line:
    word, *values = words
    if word in rules.words:
        return Line(word, seat=read_seat(" ".join(values), players, line))
    if word != HAND:
        raise _unknown_line(rules, line)
    if len(values) != players:
        raise Unreadable("value-count", line, count=len(values), players=players)
    return Line(HAND, tuple(_cell(value, rules.numbers_in_a_cell, line) for value in values))


def read_setting(header: Header, setting: Setting) -> int | tuple[int, ...]:
    words = words_in(header.value)
    numbers = tuple(int(word) for word in words if NUMBER.fullmatch(word))
    in_range = all(setting.least <= number <= setting.most for number in numbers)
    most = MOST_HANDS if setting.lists else 1
    if not (in_range and len(numbers) == len(words) <= most):
        rule = "setting-list" if setting.lists else "setting-number"
        facts = {"least": setting.least, "most": setting.most, "count": most}
        raise Unreadable(rule, header.line, key=header.key, **facts)
    return numbers if setting.lists else numbers[0]


def _cell(word: str, numbers: int, line: int) -> Cell:
    if word == "-":
        return ()
    parts = word.split("/")
    if len(parts) != numbers or not all(map(_SIGNED.fullmatch, parts)):
        raise Unreadable("not-points" if numbers == 1 else "not-a-bid", line, word=short(word))
    return tuple(map(int, parts))


def _unknown_line(rules: WrittenRules, line: int) -> Unreadable:
    return Unreadable("unknown-line", line, words=", ".join([HAND, *rules.words]))
