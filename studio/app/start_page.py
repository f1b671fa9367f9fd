"""The ways in that the welcome page offers."""

from functools import partial

from PySide6.QtGui import QIcon

from studio.app.opening import Opener
from studio.base.text import tr
from studio.ui.page import Shell
from studio.ui.thumbnails import picture_of
from studio.ui.ways_in import all_ways_in
from studio.ui.welcome import PICTURE_SIDE, Card, Welcome
from studio.ui.widgets.banner import Offer


def start_page(shell: Shell, opener: Opener) -> Welcome:
    places = {place: way for ways in all_ways_in() for place, way in ways.start_page.items()}
    cards: list[Card] = []
    links: list[Offer] = [(tr("Open a file…"), opener.choose_files)]
    for _, way in sorted(places.items()):
        if way.picture is None:
            links.append((tr(way.label), partial(way.run, shell)))
        else:
            picture = picture_of(way.picture(), PICTURE_SIDE, shell.area.devicePixelRatioF())
            cards.append(Card(tr(way.label), QIcon(picture), partial(way.run, shell)))
    recent = [
        (path.name[:28].replace("&", "&&"), partial(opener.open_paths, [path]))
        for path in opener.recent.paths()[:4]
    ]
    return Welcome(cards, links, recent)
