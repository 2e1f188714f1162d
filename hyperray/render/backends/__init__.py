"""One module per way of tracing rays, behind the protocol in `protocol.py`."""
