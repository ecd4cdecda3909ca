"""A child process that leaves no children of its own behind."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress


@contextmanager
def own_group(command, **popen):
    process = subprocess.Popen(command, start_new_session=True, **popen)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
