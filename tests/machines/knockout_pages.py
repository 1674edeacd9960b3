"""What each kind of page says of the players' fates, by name."""

from tests.machines.pages import having, text

WORDS = {
    "Through so far": "leading",
    "Tied for going through": "tied",
    "Through": "through",
    "You are through": "through",
    "Out": "out",
    "Champion": "champion",
    "Withdrew": "withdrew",
    "Disqualified": "disqualified",
}


def in_standings(page):
    """The pad, and the public pages of a table and of a stage."""
    rows = page.main.iterfind(".//tr[@data-player]")
    return {text(row.find(".//a")): row.get("class").split()[0] for row in rows}


def on_own_page(page):
    [card] = having(page.main, "hero")[:1]
    said = [text(each) for each in (*card.iter("h2"), *having(card, "badge"))]
    return next((WORDS[words] for words in said if words in WORDS), "playing")


def on_projector(page):
    """It shows the tables, or else a list of those who play next, or the podium."""
    screen, fates = page.main.find(".//*[@id='screen']"), {}
    for boards in having(screen, "boards"):
        rows = boards.iterfind(".//ol/li")
        fates |= {text(row.find("span")): row.get("class").split()[0] for row in rows}
    for roll in having(screen, "roll"):
        for row in roll.iter("li"):
            badges = [WORDS[text(badge)] for badge in having(row, "badge")]
            fates[text(row.find("span"))] = badges[0] if badges else "seated"
    for podium in having(screen, "podium"):
        fates[text(podium.find("li/span"))] = "champion"
    return fates
