"""The `gridway` command."""

import signal
import sys

from gridway._native import run_command


def main() -> None:
    # Python's handler would only note Ctrl-C for later. The binary ends at once.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(sys.argv))


if __name__ == "__main__":
    main()
