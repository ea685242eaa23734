"""Python's packaging as a subject."""

from invigil import serve
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version


def order(pair: dict[str, str]) -> int:
    a, b = Version(pair["a"]), Version(pair["b"])
    return (a > b) - (a < b)


def satisfies(question: dict[str, str]) -> bool:
    return SpecifierSet(question["range"]).contains(Version(question["version"]), prereleases=True)


serve(
    name="packaging",
    refuses=(InvalidVersion, InvalidSpecifier),
    kinds={"normalize": lambda text: str(Version(text)), "order": order, "satisfies": satisfies},
)
