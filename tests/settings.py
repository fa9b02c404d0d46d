"""Settings for tests that run in pytest's own process."""

import atexit
import os
import shutil
import tempfile

os.environ["PATCHBAY_DATA"] = _data = tempfile.mkdtemp(prefix="patchbay-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

from controlplane.settings import *  # noqa: E402, F403
from controlplane.settings import DATABASES, PATCHBAY_CLUSTER  # noqa: E402
from routesapp.config import settling  # noqa: E402

if not PATCHBAY_CLUSTER:
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}  # a file, as threads share it
    # No test cuts the power, so no commit waits for the disk. Server processes still do.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
settling.QUIET = 0  # tests write whole files, and need not wait to see that
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
