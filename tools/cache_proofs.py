"""Put the files that `proofs/check FOLDER` built into the cache of `verify --coq`."""

import sys
from pathlib import Path

from certsep.reports.coq.library import places
from certsep.system.files import write_whole

folder = Path(sys.argv[1])
sources = (line for line in (folder / "_CoqProject").read_text().split() if line.endswith(".v"))
for name, place in places(folder, [source.removesuffix(".v") for source in sources]).items():
    write_whole(place, (folder / f"{name}.vo").read_bytes())
