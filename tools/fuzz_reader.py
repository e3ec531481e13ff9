"""Feed mutated certificates to the reader, checker and reports. Only FormatError may come out."""

import random
import re
import runpy
import time
from collections import Counter
from pathlib import Path

import click

import certsep
from certsep.format.reading import parse
from certsep.results.certificate import with_conveniences

ROOT = Path(__file__).parents[1]
TOKEN = re.compile(rb'"[^"]*"|[0-9]+|[][{}:,]')
NUMBER = re.compile(rb"-?[0-9][-+0-9./e]*")
NUMBERS = [
    b"0",
    b"-0",
    b"1",
    b"-1",
    b"0.5",
    b"4",
    b"1e-50",
    b"1e50",
    b"1e999999999",
    b"1e-999999999",
    b"1e9999999999",
    b"1/1000000000",
    b"-999/1000",
    b"1/" + b"7" * 1400,
    b"7" * 1400,
]
ODDITIES = [
    *(b'"' + number + b'"' for number in NUMBERS),
    *(b"null", b"true", b"NaN", b"-Infinity", b"1.0", b"2", b"200", b"1000", b"1000000000"),
    *(b"[]", b"{}", b'""', b'"all"', b'"0/1"', b'"\\ud800"', b'"\\u0000"', b"\xff", b"\x00"),
]


def seeds():
    """The shipped and the released files, and as many of the samples of every kind."""
    paths = [*ROOT.glob("certificates/*.json"), *ROOT.glob("tests/released/*/*.json")]
    makers = runpy.run_path(str(ROOT / "tests/format/samples.py"))["SAMPLES"].values()
    samples = [make().to_json().encode() for make in makers]
    return [path.read_bytes() for path in sorted(paths)] + samples * (len(paths) // len(samples))


def outcome(data):
    """What becomes of a file. One that is well formed must also be shown."""
    certificate = with_conveniences(parse(data))
    certsep.summary(certificate), repr(certificate), certificate.file_name
    if not certsep.verify(certificate).accepted:
        return "rejected"
    certsep.explain(certificate, brief=True), certsep.table(certificate)
    return "accepted"


def mutated(data, generator):
    """Replace, drop or repeat a few tokens, or change a number or a byte."""
    for _ in range(generator.choice([1, 1, 1, 2, 5])):
        tokens = list(TOKEN.finditer(data))
        start, end = generator.choice(tokens).span()
        numbers = list(NUMBER.finditer(data))
        if numbers and generator.random() < 0.5:  # This often leaves the file well formed.
            start, end = generator.choice(numbers).span()
            piece = generator.choice([*generator.sample(NUMBERS, 2), generator.choice(numbers)[0]])
        elif generator.random() < 0.2:
            start = generator.randrange(start, end)
            end, piece = (
                start + 1,
                bytes([generator.choice(b"0123456789-e./^*d<" + generator.randbytes(4))]),
            )
        else:
            piece = generator.choice(
                [
                    b"",
                    data[start:end] * 2,
                    generator.choice(tokens)[0],
                    *generator.sample(ODDITIES, 4),
                ]
            )
        data = data[:start] + piece + data[end:]
    return data


@click.command()
@click.option("--seconds", default=60)
@click.option("--seed", default=0)
def main(seconds, seed):
    """Count the outcomes. An input that raises is saved as fuzz-failure.json."""
    generator, outcomes, slowest = random.Random(seed), Counter(), 0.0
    originals, end = seeds(), time.monotonic() + seconds
    while (start := time.monotonic()) < end:
        data = mutated(generator.choice(originals), generator)
        try:
            outcomes[outcome(data)] += 1
        except certsep.FormatError:
            outcomes["malformed"] += 1
        except Exception:
            Path("fuzz-failure.json").write_bytes(data)
            raise
        slowest = max(slowest, time.monotonic() - start)
    print(dict(outcomes), f"slowest: {slowest:.2f} s")


if __name__ == "__main__":
    main()
