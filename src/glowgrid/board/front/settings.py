from glowgrid.leds.settings import read as read  # FORWARDER
