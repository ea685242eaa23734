"""Makes a Python library a subject of Invigil. `invigil serve adapter.py` provides this package."""

from ._handler import Context, Refusal, Skip
from ._replay import kinds_of
from ._serve import serve
from ._values import JsonNumber

__all__ = ["Context", "JsonNumber", "Refusal", "Skip", "kinds_of", "serve"]
