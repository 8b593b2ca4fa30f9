"""Starts the ``meeplesim`` command, which needs more libraries than the core does."""

import atexit
import gc
import sys

from meeplesim._base.libraries import MissingLibraryError, naming_missing_libraries


def main() -> None:
    # Python's last search for garbage would take a third of a second after a study.
    atexit.register(gc.freeze)
    try:
        with naming_missing_libraries():
            from meeplesim import _cli

            _cli.main()
    except MissingLibraryError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        # The command has not begun, so there is nothing to tell.
        sys.exit(130)


if __name__ == "__main__":
    main()
