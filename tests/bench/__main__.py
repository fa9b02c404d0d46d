"""`make bench`, or `python -m tests.bench [MEASURE ...]` for some of it."""

import argparse

from tests.bench import canvas, cluster, llm, measures, peers, waits, watchers

MEASURES = {
    measure.__name__: measure
    for measure in (
        peers.peers,
        watchers.watchers,
        llm.llm,
        measures.reload,
        measures.start,
        measures.memory,
        measures.million,
        waits.waits,
        canvas.canvas,
        cluster.cluster,
    )
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
names = parser.parse_args().names or list(MEASURES)
if unknown := set(names) - MEASURES.keys():
    parser.error(f"there is no measure {min(unknown)}; choose from {', '.join(MEASURES)}")
for name in names:
    for what, figure in MEASURES[name]():
        print(f"{what:<56} {figure}", flush=True)
