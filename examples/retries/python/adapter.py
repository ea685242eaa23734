"""A client on Requests, in which urllib3 does the retrying. Requests has no paging, so that loop is ours."""

from pathlib import Path
from typing import Any, Optional
from urllib.parse import urljoin
from uuid import uuid4

import requests
import urllib3
from invigil import Context, Refusal, serve

RETRY = urllib3.Retry(
    total=3,
    allowed_methods=["GET", "PUT", "DELETE"],
    status_forcelist=[408, 429, 500, 502, 503, 504],
    backoff_factor=0.1,
    raise_on_status=False,
)


def fetch(base: str, url: str, method: str = "GET", json: Any = None, keyed: bool = False) -> requests.Response:
    with requests.Session() as session:
        retry = RETRY.new(allowed_methods=[method]) if keyed else RETRY
        session.mount("http://", requests.adapters.HTTPAdapter(max_retries=retry))
        if url.startswith(f"{base}/"):
            session.headers["Authorization"] = "Bearer dummy-token"
        if keyed:
            session.headers["Idempotency-Key"] = str(uuid4())
        try:
            reply = session.request(method, url, json=json)
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError) as error:
            raise Refusal("ConnectionError", str(error)) from error
        except requests.RequestException as error:
            raise Refusal(type(error).__name__, str(error)) from error
    if not reply.ok:
        raise Refusal("HttpError", reply.reason, {"status": reply.status_code})
    return reply


def page(base: str, url: str) -> tuple[list[Any], Optional[str]]:
    """A page's items, and the URL of the next."""
    reply = fetch(base, url)
    link = reply.links.get("next")
    return reply.json(), urljoin(reply.url, link["url"]) if link else None


def send(call: dict[str, Any], context: Context) -> Any:
    return fetch(context.url, context.url + call.pop("path"), **call).json()


def list_all(call: dict[str, Any], context: Context) -> list[Any]:
    found, place = [], context.url + call["path"]
    while place:
        items, place = page(context.url, place)
        found += items
    return found


def poll(call: dict[str, Any], context: Context) -> list[Any]:
    bookmark = Path(context.folder, "bookmark")
    place = bookmark.read_text() if bookmark.exists() else context.url + call["path"]
    if not place:
        return []
    items, place = page(context.url, place)
    bookmark.write_text(place or "")
    return items


serve(name="urllib3", version=urllib3.__version__, concurrency=8, kinds={"send": send, "list": list_all, "poll": poll})
