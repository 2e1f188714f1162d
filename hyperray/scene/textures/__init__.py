"""A small, shared library of procedural images: surfaces, pictures, rugs and skies.

They use only arithmetic that IEEE 754 rounds exactly, so their bytes are the same everywhere.
"""
