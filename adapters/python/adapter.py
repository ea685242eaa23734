# An Invigil adapter. `serve` speaks the protocol, and calls one of your functions for each request.
# `invigil serve FILE` runs this file in your virtual environment, and provides `invigil` with nothing to install.
from invigil import Context, Refusal, serve


# Your code. Raise a Refusal where your library rejects the input: any other exception is a fault.
def slugify(text: str) -> str:
    if not text.strip():
        raise Refusal("EmptyInput", "there is nothing to make a slug of")
    return "-".join(text.lower().split())


def count(step: dict[str, int], context: Context) -> int:
    state = context.state  # It lasts through a conversation's turns.
    state["total"] = step["start"] if "start" in step else state["total"] + step["add"]
    return state["total"]


serve(name="my-library", version="0.1.0", kinds={"slugify": slugify, "count": count})
