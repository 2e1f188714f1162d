"""A dataset's folder: its manifest, its shards, and the codecs of their members."""
