"""The verdict on a record. Any text at all gets one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from games.faults import Fault, IllegalMove, Impossible, Translate, Unreadable
from games.notation import passages
from games.records import CukasRecord, Record
from games.sheets import Sheet


class Status(StrEnum):
    VALID = "valid"
    INCOMPLETE = "incomplete"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"


@dataclass(frozen=True)
class Verdict:
    status: Status
    record: Record | Sheet | None = None
    """None when it is unreadable."""
    outcome: tuple[int, ...] | None = None
    """When valid: the seats in order of going out (Cūkas), or else each seat's points."""
    fault: Fault | None = None
    """When illegal or unreadable."""
    line: int = 1
    """Where the record starts in its text."""
    places: tuple[int, ...] | None = None
    """Of a valid sheet: each seat's place."""

    def as_json(self, translate: Translate = str) -> dict[str, object]:
        """The verdict under the keys that scripts rely on."""
        result: dict[str, object] = {"status": self.status.value}
        if self.outcome:
            result["order" if isinstance(self.record, CukasRecord) else "points"] = [*self.outcome]
        if self.places:
            result["places"] = [*self.places]
        if fault := self.fault:
            result |= {"line": fault.line, "rule": fault.rule, "message": fault.message(translate)}
        return result


def judge(record: Record | Sheet, line: int = 1) -> Verdict:
    """Replay a record and say how it stands."""
    try:
        if isinstance(record, Sheet):
            return _judge_sheet(record, line)
        outcome = record.replay().outcome()
    except (IllegalMove, Impossible) as fault:
        return Verdict(Status.ILLEGAL, record, fault=fault, line=line)
    return Verdict(Status.VALID if outcome else Status.INCOMPLETE, record, outcome, line=line)


def _judge_sheet(sheet: Sheet, line: int) -> Verdict:
    end = sheet.replay()
    if not end.is_over:
        return Verdict(Status.INCOMPLETE, sheet, line=line)
    places = tuple(sheet.rules.places(end) or ())
    return Verdict(Status.VALID, sheet, end.totals, line=line, places=places)


def check_all(source: str | Iterable[str]) -> Iterator[Verdict]:
    """A verdict for each record in a text, or in lines that are read as they are needed."""
    for passage in passages(source):
        try:
            record = passage.read()
        except Unreadable as fault:
            yield Verdict(Status.UNREADABLE, fault=fault, line=passage.line)
        else:
            yield judge(record, passage.line)


def check(text: str) -> Verdict:
    """The verdict on the first record of a text."""
    return next(check_all(text))
