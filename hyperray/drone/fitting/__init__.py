"""An airframe from flight logs, for `hyperray fit`."""
