"""Threads that draw disturb neither each other nor the user's settings."""

from threading import Event, Thread

import matplotlib
from matplotlib import rcParams

from certsep.reports.plots.style import own_style


def test_threads_take_turns():
    entered, left, sizes = Event(), Event(), []

    def draw():
        with own_style():
            entered.set()
            left.wait()
            sizes.append(rcParams["font.size"])

    with matplotlib.rc_context({"font.size": 30}):
        other = Thread(target=draw)
        with own_style():
            other.start()
            entered.wait(0.1)
        left.set()
        other.join()
        assert (sizes, rcParams["font.size"]) == ([9], 30)


def test_what_the_user_sets_meanwhile_stays_set():
    with matplotlib.rc_context({"lines.linewidth": 7}):
        with own_style():
            assert rcParams["lines.linewidth"] != 7
            rcParams["font.size"] = 21
        assert (rcParams["lines.linewidth"], rcParams["font.size"]) == (7, 21)
