"""PyPI's requests-oauthlib as a subject. The request to the authorization endpoint stands for the user's browser."""

import requests
from invigil import serve
from oauthlib.oauth2 import OAuth2Error
from requests_oauthlib import OAuth2Session, __version__


def sign_in(urls: dict[str, str]) -> str:
    with OAuth2Session("dummy-client", redirect_uri=urls["callback"], pkce="S256") as session:
        page, _ = session.authorization_url(urls["authorize"])
        callback = requests.get(page, allow_redirects=False).headers["Location"]
        return session.fetch_token(urls["token"], authorization_response=callback)["access_token"]


serve(
    name="requests-oauthlib",
    version=__version__,
    refuses=(OAuth2Error, requests.exceptions.SSLError),
    kinds={"sign-in": sign_in},
)
