"""The host side that all GPU back ends share. Each API adds only a `Session`."""
