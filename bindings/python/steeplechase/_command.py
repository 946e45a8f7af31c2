"""The `steeplechase` command."""

import signal
import sys

from . import _core


def main() -> int:
    # Python's own handler would only set a flag, which nothing reads until the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(sys.argv)
