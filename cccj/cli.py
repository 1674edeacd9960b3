"""The `cccj` console script."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cccj.settings")
    execute_from_command_line(["cccj", *sys.argv[1:]])
