import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

import django


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cluster", action="store_true", help="three nodes on PostgreSQL")
    options = parser.parse_args()

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.soak.soak import Soak  # the stand-ins import the models

    folder = Path(tempfile.mkdtemp(prefix="patchbay-soak-"))
    print(f"Seed {options.seed}, in {folder}", flush=True)
    with Soak(folder, options.seed, cluster=options.cluster) as soak:
        while len(soak.kills) < options.kills and not soak.faults and not soak.traffic.faults:
            soak.kill_at_random()
            print(f"{len(soak.kills)} kills, {len(soak.traffic.jobs)} jobs", end="\r", flush=True)
        audit = soak.finish()
    print(audit.report(), *audit.faults[:20], sep="\n")
    if audit.faults:
        sys.exit(f"The soak failed with {len(audit.faults)} faults. Its files are in {folder}.")
    shutil.rmtree(folder)
    print("The soak passed.")


if __name__ == "__main__":
    main()
