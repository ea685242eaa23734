"""Google's openlocationcode as a subject."""

from importlib.metadata import version

from invigil import serve
from openlocationcode import openlocationcode as olc


def decode(code: str) -> list[float]:
    area = olc.decode(code)
    return [area.latitudeLo, area.longitudeLo, area.latitudeHi, area.longitudeHi]


serve(
    name="openlocationcode",
    version=version("openlocationcode"),
    numbers="native",
    refuses=ValueError,
    kinds={"encode": lambda arguments: olc.encode(*arguments), "decode": decode},
)
