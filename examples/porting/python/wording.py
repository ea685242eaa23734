"""Small pieces of English for user interfaces. This is the library that gets ported."""


class WordingError(ValueError):
    """The arguments have no wording."""


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return f"{number}" + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def percent(part: int, whole: int) -> str:
    if whole == 0:
        raise WordingError("there is no share of nothing")
    return f"{round(100 * part / whole)}%"


def shorten(text: str, width: int, marker: str = "…") -> str:
    if width < len(marker):
        raise WordingError("the marker does not fit")
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width - len(marker)] + marker
