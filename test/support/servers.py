"""What tests need around servers on loopback."""

import signal
import socket
import time
from contextlib import contextmanager


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def frozen(process):
    """Connections stay open and nothing answers, as when a cable is pulled."""
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def wait_for(condition, what, seconds=30):
    """Return the first true value of `condition`. `what` may be a function, for fresh details."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, (
            f"waited in vain for {what() if callable(what) else what}"
        )
        time.sleep(0.01)
    return value
