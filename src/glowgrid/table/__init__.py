"""The table runs a game for every front end, and its host thinks for the bots and saves."""

from glowgrid.table import events
from glowgrid.table.host import Host
from glowgrid.table.seats import Seat
from glowgrid.table.table import Table, TooLate
from glowgrid.table.view import View

__all__ = ["Host", "Seat", "Table", "TooLate", "View", "events"]
