"""Runs in shards: on disk, over many combinations, or on a cluster."""
