"""The site's Python side shows the same money."""

from holdem_audit._site.messages import FormFields
from holdem_audit._site.router import Router
from tests.support import SAMPLES


def test_the_site_shows_the_money_and_the_chips_on_request(tmp_path):
    router = Router(str(SAMPLES), str(tmp_path))

    def shown(address):
        while (
            reply := router.reply("audit", FormFields(f"example=tournaments{address}"))
        ).is_progress:
            pass
        return reply.text

    assert "Were my prizes right?" in shown("&tab=player")
    books, title = shown("&tab=books"), "pokerstars tournament 5200000711 chips"
    assert "+6.75" in books
    assert title not in books
    assert title in shown("&tab=books&chips=on")
