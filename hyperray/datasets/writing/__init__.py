"""Encoding samples and writing them as shards, in this process or on Ray."""
