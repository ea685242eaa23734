"""The Python library as a subject: a kind is a function, and an input holds its arguments by name."""

import wording
from invigil import kinds_of, serve

if __name__ == "__main__":
    serve(name="python", kinds=kinds_of(wording), refuses=wording.WordingError)
