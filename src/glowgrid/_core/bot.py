# FORWARDER
from glowgrid._core.native import CERTAIN as CERTAIN
from glowgrid._core.native import MAX_MICROSECONDS as MAX_MICROSECONDS
from glowgrid._core.native import MAX_NODES as MAX_NODES
from glowgrid._core.native import QUICK_REVISION as QUICK_REVISION
from glowgrid._core.native import BotCore as BotCore
