import sys

from glowgrid.cli import main

sys.exit(main())
