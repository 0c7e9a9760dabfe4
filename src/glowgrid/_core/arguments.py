# FORWARDER
from glowgrid._core.native import sides as sides
from glowgrid._core.native import switch as switch
from glowgrid._core.native import whole_number as whole_number
