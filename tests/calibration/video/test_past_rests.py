import numpy as np

from calibration.markers import MarkerOutline
from calibration.video.past_rests import MOST_KEPT, with_rest


def test_a_long_stay_in_one_corner_does_not_push_out_the_rest_of_the_table():
    rng = np.random.default_rng(0)
    spread = [MarkerOutline(1, np.full((4, 2), (200.0 * (at % 4), 200.0 * (at // 4)))) for at in range(12)]
    huddled = [MarkerOutline(1, np.full((4, 2), rng.uniform(900, 950, 2))) for _ in range(100)]
    past = []
    for rest in spread + huddled:
        past = with_rest(past, rest)
    assert len(past) == MOST_KEPT
    assert past[:12] == spread and past[-1] is huddled[-1]
