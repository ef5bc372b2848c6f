"""Floors on real photos and clips, a little under the figures in docs/figures.md."""

from benchmarks.reading import measure_clips, measure_photos


def test_real_photos_are_read_well_enough(shared):
    plain, red = (measure_photos(name)[0]["all"] for name in ("check", "red"))
    both = plain + red
    assert plain["exact"] >= 0.96 * plain["photos"] > 0
    assert plain["sure"] >= 0.88 * plain["photos"]
    assert both["sure_wrong"] <= 2
    assert both["red_found"] >= 0.98 * both["red"] > 0
    assert both["false_red"] <= 0.005 * both["plain"]


def test_every_throw_in_the_clips_is_found_with_no_phantom(shared):
    counts, delay = measure_clips()
    assert counts["found"] == counts["required"] > 0
    assert counts["phantoms"] == 0
    assert counts["questions"] <= 2
    assert delay <= 0.3  # in the clips' own time
