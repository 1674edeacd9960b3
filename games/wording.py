"""What each fault says to a person, under its stable identifier.

The faults of a sheet are worded in their game's module.
`gettext_noop` marks the English for the catalogues of whoever translates.
"""

from games.cards import Suit


def gettext_noop(message: str) -> str:
    return message


UNREADABLE = {
    "no-record": gettext_noop("A record starts by naming its game, like “game: cors”."),
    "record-too-long": gettext_noop("A record may have %(limit)s lines at most."),
    "line-too-long": gettext_noop("A line may have %(limit)s characters at most."),
    "unknown-game": gettext_noop("The game “%(word)s” is not known. Write one of: %(games)s."),
    "missing-header": gettext_noop("The record needs a line that starts with “%(key)s:”."),
    "repeated-header": gettext_noop("The record has a second “%(key)s:” line."),
    "deck-and-trump": gettext_noop("Give either “deck:” or “trump:”, not both."),
    "deck-repeats": gettext_noop("The deck has %(card)s twice."),
    "player-count": gettext_noop(
        "Write from %(least)s to %(most)s names, with a comma between each two."
    ),
    "deal-number": gettext_noop("“%(word)s” is not a deal number. The first deal is 1."),
    "unknown-seat": gettext_noop("“%(word)s” is not a seat. The seats are 1 to %(seats)s."),
    "unknown-verb": gettext_noop("After the seat, write one of these moves: %(verbs)s."),
    "unknown-card": gettext_noop("“%(word)s” is not a card. Write a rank and a suit, like 9S."),
    "card-count": gettext_noop("“%(word)s” has the wrong number of cards: %(count)s."),
    "unknown-line": gettext_noop("Begin with one of these words, and no colon: %(words)s."),
    "value-count": gettext_noop("Write one value for each player: %(players)s, not %(count)s."),
    "not-points": gettext_noop("“%(word)s” is neither a dash nor a number from −9999 to 9999."),
    "not-a-bid": gettext_noop("“%(word)s” is not a bid with the tricks taken, like 2/3."),
    "setting-number": gettext_noop("“%(key)s:” takes one number from %(least)s to %(most)s."),
    "setting-list": gettext_noop("Write up to %(count)s numbers, each from %(least)s to %(most)s."),
}

BOTH_GAMES = {
    "deal-over": gettext_noop("%(player)s moved after the deal had ended."),
    "card-repeated": gettext_noop("The card %(card)s comes a second time."),
    "card-not-held": gettext_noop("%(player)s did not hold %(card)s."),
}

CUKAS = {
    "card-seen-elsewhere": gettext_noop(
        "%(player)s cannot hold %(card)s: that card has been seen elsewhere."
    ),
    "no-unseen-card": gettext_noop(
        "%(player)s cannot hold %(card)s: no unseen card is left in that hand."
    ),
    "turned-card": gettext_noop(
        "%(player)s cannot hold %(card)s: it is the turned card, still under the stock."
    ),
    "attack-out-of-turn": gettext_noop("%(player)s attacked, but %(opener)s opens this bout."),
    "attack-on-open-table": gettext_noop(
        "%(player)s began a new attack while %(card)s was still uncovered."
    ),
    "mixed-ranks": gettext_noop("%(player)s attacked with cards of different ranks."),
    "no-attack": gettext_noop("%(player)s moved too early: %(opener)s has not attacked yet."),
    "not-defender": gettext_noop("%(player)s cannot do that: %(defender)s is defending."),
    "card-not-on-table": gettext_noop(
        "%(player)s covered %(card)s, which is not an uncovered card on the table."
    ),
    "cover-too-weak": gettext_noop(
        "%(player)s cannot cover %(card)s with %(cover)s. The turned card is %(trump)s."
    ),
    "take-nothing": gettext_noop("%(player)s cannot take: every card is covered."),
    "transfer-after-beat": gettext_noop("%(player)s cannot transfer after covering a card."),
    "transfer-other-rank": gettext_noop(
        "%(player)s cannot transfer with %(card)s: it is not of the attack’s rank."
    ),
    "transfer-to-nobody": gettext_noop("%(player)s cannot transfer: nobody else holds cards."),
    "add-by-defender": gettext_noop("%(player)s is defending, and so cannot throw in."),
    "add-other-rank": gettext_noop(
        "%(player)s cannot throw in %(card)s: no card of that rank is on the table."
    ),
    "more-than-six": gettext_noop("%(player)s went past the limit of six attack cards."),
    "more-than-hand": gettext_noop(
        "%(player)s laid too many cards. To cover: %(uncovered)s, but %(defender)s holds %(held)s."
    ),
}

CORS = {
    "seat-resting": gettext_noop("%(player)s rests in this deal."),
    "hand-repeated": gettext_noop("%(player)s already has a hand."),
    "hand-too-late": gettext_noop("The hands must come before the tricks."),
    "hands-missing": gettext_noop("All four hands must come first. Missing: %(missing)s."),
    "no-pass": gettext_noop("%(player)s passed cards, but deal %(deal)s has no pass."),
    "pass-repeated": gettext_noop("%(player)s has passed already."),
    "passes-missing": gettext_noop("All four pass before the first trick. Missing: %(missing)s."),
    "wrong-leader": gettext_noop("Trick %(trick)s: %(player)s led, but %(leader)s had the lead."),
    "out-of-turn": gettext_noop("Trick %(trick)s: %(player)s played out of turn."),
    "not-two-of-clubs": gettext_noop("Trick 1: %(player)s led %(card)s, but 2♣ must be led."),
    "revoke": gettext_noop(
        "Trick %(trick)s: %(player)s played %(card)s %(lead)s but held %(held)s."
    ),
    "first-trick-points": gettext_noop(
        "Trick 1: %(player)s played %(card)s, which costs points, but held %(held)s."
    ),
    "hearts-unbroken": gettext_noop(
        "Trick %(trick)s: %(player)s led %(card)s before hearts were broken but held %(held)s."
    ),
}

WORDING = UNREADABLE | BOTH_GAMES | CUKAS | CORS

PROVEN = {
    "revoke": gettext_noop(
        "Trick %(trick)s: %(player)s played %(card)s %(lead)s but held %(held)s, "
        "which appears in trick %(later)s."
    ),
    "first-trick-points": gettext_noop(
        "Trick 1: %(player)s played %(card)s, which costs points, but held %(held)s, "
        "which appears in trick %(later)s."
    ),
    "hearts-unbroken": gettext_noop(
        "Trick %(trick)s: %(player)s led %(card)s before hearts were broken but held %(held)s, "
        "which appears in trick %(later)s."
    ),
}
"""The same faults, when only a later trick shows what the player held."""

LEADS = {
    Suit.CLUBS: gettext_noop("on a club lead"),
    Suit.DIAMONDS: gettext_noop("on a diamond lead"),
    Suit.HEARTS: gettext_noop("on a heart lead"),
    Suit.SPADES: gettext_noop("on a spade lead"),
}
