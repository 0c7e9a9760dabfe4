# FORWARDER
from glowgrid._core.native import line as line
from glowgrid._core.native import lines as lines
