import pytest

from tests.ui.every_screen.tour import TABLET, Tour, devices


@pytest.fixture(params=devices(TABLET))
def device(request):
    return request.param


@pytest.fixture
def tour(start_app, device):
    """Starts the app. What its tours found is judged at the end, so that one run names every flaw."""
    tours = []

    def start(app=None, **options):
        tours.append(Tour(app or start_app(size=device.sizes[-1], **options), device))
        return tours[-1].app, tours[-1].look

    yield start
    assert not (found := [flaw for each in tours for flaw in each.flaws]), "\n".join(found)
