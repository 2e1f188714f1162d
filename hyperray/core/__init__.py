"""Errors, argument checks, poses, random streams and files."""
