# FORWARDER
from glowgrid._core.native import ZBotCore as ZBotCore
