"""The `richtext` command, which hands over to the program in this package."""

import os
import signal
import sys

from ._program import PROGRAM


def main() -> None:
    # Python ignores these signals, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    os.execv(PROGRAM, ["richtext", *sys.argv[1:]])


if __name__ == "__main__":
    main()
