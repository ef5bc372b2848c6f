"""Frames arrive at ten a second, unless the stream stalls."""

import pytest

from vision.capture.stream_clock import StreamClock


def times(arrivals, stamps=None):
    clock, asked = StreamClock(0.0), [0.0, *arrivals]
    return list(map(clock.next, asked, arrivals, stamps or [None] * len(arrivals)))


STEADY = [step / 10 for step in range(1, 21)]


def test_a_backlog_is_spread_over_the_stall_that_held_it():
    backlog = [5 + step / 1000 for step in range(30)]
    assert times([*STEADY, *backlog, 5.1]) == pytest.approx([step / 10 for step in range(1, 52)], abs=0.03)


def test_a_stall_with_no_backlog_leaves_a_gap():
    *_, first, second, third = times([*STEADY, 5.0, 5.1, 5.2])
    assert (second - first > 2.5, third) == (True, 5.2)


def test_a_streams_own_times_come_before_arrival():
    assert times([0.1, 3.0, 3.001, 3.002], [70.0, 70.1, 70.2, 74.0]) == pytest.approx([0.1, 0.2, 0.3, 4.1])
