"""`python -m derelict`, for when the `derelict` command is not on the path."""

import sys

from .cli.main import main

sys.exit(main())
