"""Run the benchmark, and print its tables as Markdown."""

import click

from . import certificates, directions, factors, integrals, networks, processes

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (integrals, directions, factors, networks, certificates, processes)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--seed", default=1, help="Draws the inputs that nothing was tuned to.")
def main(parts, seed):
    """Time certsep beside its peers. With no part named, run them all."""
    for part in parts or PARTS:
        PARTS[part].run(seed)


if __name__ == "__main__":
    main()
