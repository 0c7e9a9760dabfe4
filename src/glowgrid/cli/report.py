"""glowgrid report"""

import json
from argparse import Namespace

from glowgrid._core.errors import printable
from glowgrid.cli.parsing import Commands, Parser
from glowgrid.runs import open_run, report


def add_parser(commands: Commands) -> Parser:
    about = "write one HTML page about a run folder"
    parser = commands.add_parser("report", help=about, description=about)
    parser.add_argument("folder", metavar="DIR", help="what simulate --out wrote")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--out", metavar="FILE", help="where the page goes (default DIR.html, beside the folder)")
    add("--json", action="store_true", help="print the run's totals and manifest instead")
    return parser


def run(given: Namespace) -> int:
    if given.json:
        stored = open_run(given.folder)
        print(json.dumps(stored.result.to_dict() | {"manifest": stored.manifest}))
    else:
        print(printable(str(report(given.folder, given.out))))
    return 0
