"""A plain page for a phone. It needs no script, cookie or other file."""

from html import escape

from fastapi.responses import HTMLResponse

_STYLE = """
:root { color-scheme: light dark; font: 125%/1.45 system-ui, sans-serif }
body { margin: 0 auto; padding: 1.2rem; max-width: 26rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; line-height: 1.2 }
button { width: 100%; min-height: 4.5rem; margin: .6rem 0; border: 0; border-radius: .6rem;
  background: #0b5cad; color: #fff; font: inherit; font-size: 1.3rem; font-weight: 700 }
button:focus-visible { outline: 4px solid CanvasText; outline-offset: 3px }
"""

# The address is the secret, so it must not be cached, indexed, framed or passed on.
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}


def page(heading: str, *paragraphs: str, button: str = "", status: int = 200) -> HTMLResponse:
    """The button posts to the page's own address."""
    body = "".join(f"<p>{escape(text)}</p>" for text in paragraphs)
    form = f'<form method="post"><button>{escape(button)}</button></form>' if button else ""
    return HTMLResponse(
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(heading)}</title><style>{_STYLE}</style></head>"
        f"<body><main><h1>{escape(heading)}</h1>{body}{form}</main></body></html>",
        status,
        _HEADERS,
    )
