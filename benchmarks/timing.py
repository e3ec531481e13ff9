"""Timing and printing."""

import subprocess
import sys
import time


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
