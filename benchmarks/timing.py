"""Timing and printing."""

import statistics
import subprocess
import sys
import time

# A fresh parent, so that the peak over its children is that of this one command and its workers.
_PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "certsep", *sys.argv[1:]], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def best_time(function, seconds=0.3, least=3):
    """The shortest of repeated calls, and the result. A call that takes seconds is made twice."""
    times = []
    while len(times) < least or sum(times) < seconds:
        start = time.perf_counter()
        result = function()
        times.append(time.perf_counter() - start)
        if len(times) > 1 and sum(times) > 2.5:
            break
    return min(times), result


def python(*arguments):
    """Run a new interpreter to the end, and return what it printed."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def process_time(*arguments):
    """The time of one whole `certsep` process."""
    return best_time(lambda: python("-m", "certsep", *arguments), seconds=1)[0]


def peak_memory(*arguments):
    """The memory of the largest process of one `certsep` command."""
    peak = int(python("-c", _PEAK_MEMORY, *arguments))
    return f"{peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB"


def ratio(value):
    """A ratio, with two digits or more."""
    return f"{value:,.0f}×" if value >= 10 else f"{value:#.2g}×"


def summary(ratios, worst=min):
    """The line below a table of ratios."""
    mean = statistics.geometric_mean(ratios)
    print(f"\nGeometric mean **{ratio(mean)}**, worst {ratio(worst(ratios))}.")


def duration(seconds):
    """A time with three digits."""
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1e3:.3g} ms"


def heading(title, *columns):
    """Start a Markdown table."""
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells):
    """One line of a table."""
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
