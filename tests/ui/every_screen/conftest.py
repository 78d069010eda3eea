import pytest

from tests.ui.every_screen.tour import EVERY_SIZE, Tour


@pytest.fixture
def sizes():
    return EVERY_SIZE


@pytest.fixture
def tour(start_app, sizes):
    """Starts the app. What its tours found is judged at the end, so that one run names every flaw."""
    tours = []

    def start(app=None, **options):
        tours.append(Tour(app or start_app(size=sizes[-1], **options), sizes))
        return tours[-1].app, tours[-1].look

    yield start
    assert not (found := [flaw for each in tours for flaw in each.flaws]), "\n".join(found)
