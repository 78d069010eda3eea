import pytest

from companion.geometry.kit import RELIC_MARKER, SCENERY_MARKERS, WIDE_DICTIONARY
from companion.printing.pages import make_pdf
from companion.printing.paper import Paper
from companion.printing.scenery import scenery_pages
from tests.printing.reading_back import markers_on, rasterised
from tests.printing.test_blanks import SIZES, assert_reads_at_size


@SIZES
def test_the_scenery_and_the_relic_read_back_at_their_size(paper, size):
    markers = []
    for page in rasterised(make_pdf(scenery_pages(size, paper), paper, "Scenery")):
        for found in markers_on(page, dictionary=WIDE_DICTIONARY):
            assert_reads_at_size(page, found, size)
            markers.append(found.marker)
    assert sorted(markers) == [RELIC_MARKER, *SCENERY_MARKERS]


@pytest.mark.parametrize("paper", Paper)
def test_at_the_usual_size_they_take_one_page(paper):
    assert len(scenery_pages(1.5, paper)) == 1
