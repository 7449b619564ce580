"""`python -m touchmove.accelerate`: runs a program as `python` would, with the accelerator on."""

import argparse
import atexit
import os
import runpy
import sys

from touchmove import accelerate


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m touchmove.accelerate",
        usage="%(prog)s [-h] [--report] (PROGRAM | -m MODULE) [ARGS ...]",
        description="Runs a program that is written for python-chess, faster.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--report",
        action="store_true",
        help="print at exit how many calls of each method went fast, and how many fell back",
    )
    parser.add_argument("-m", dest="is_module", action="store_true", help="run a module")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the program and its arguments")
    arguments = parser.parse_args()
    if not arguments.command:
        parser.error("name a program to run")
    target = arguments.command[0]
    if not arguments.is_module:
        if not os.path.exists(target):
            parser.error(f"there is no file {target!r}")
        # Python looks beside the program first, and it has put the current folder there.
        if not getattr(sys.flags, "safe_path", sys.flags.isolated):
            sys.path[0] = os.path.dirname(os.path.realpath(target))

    try:
        accelerate.install()
    except ModuleNotFoundError as missing:
        parser.error(str(missing))
    if arguments.report:
        atexit.register(lambda: print(accelerate.report(), file=sys.stderr))
    sys.argv[:] = arguments.command
    if arguments.is_module:
        runpy.run_module(target, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(target, run_name="__main__")


if __name__ == "__main__":
    main()
